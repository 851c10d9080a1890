// The shorter forms of one message. A tool call's arguments have none: a model would take the
// shortened text for real, and copy the marker into a file.
import type { AssistantMessage } from "@mariozechner/pi-ai";
import { MESSAGE_TOKENS } from "@pi-thrift/quota/size/estimate";
import type { Sizer } from "../counting/sizer.ts";
import { fileReadOf, type ToolAction } from "../history/actions.ts";
import { idOf, type Part, partOf, withText } from "../history/part.ts";
import { RECALL_TOOL } from "../names.ts";
import { head, tail } from "./clip.ts";
import { snippet } from "./log.ts";

export interface ShortenDeps {
  sizer: Sizer;
  /** Whether the model has the recall tool. The user can turn it off. */
  canRecall: boolean;
}

/** Output this short is not worth a stub. */
const STUB_BYTES = 160;
const PROSE_CHARS = 160;
const CLIP_NOTE_TOKENS = 70;
export const MIN_CLIPPED_TOKENS = CLIP_NOTE_TOKENS + 50;

export function isOutput({ kind }: Part): boolean {
  return kind === "results" || kind === "shell" || kind === "extension";
}

function lineCount(text: string): number {
  let lines = 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}

export function stub(part: Part, { canRecall }: ShortenDeps): Part {
  if (!isOutput(part) || (part.bytes <= STUB_BYTES && part.images === 0)) return part;
  const what = part.images > 0 ? "Image" : `${lineCount(part.text)}-line output`;
  const about = part.kind === "results" ? "" : ` (${snippet(part.text, 60)})`;
  const again = part.kind === "results" ? "repeat the call" : "ask the user";
  const how = canRecall ? `${RECALL_TOOL} id "${idOf(part)}"` : again;
  return withText(part, `[${what}${about} removed; to see it, ${how}]`);
}

export function supersede(part: Part): Part {
  return part.bytes > STUB_BYTES ? withText(part, "[Removed: a later read covers it]") : part;
}

/** Pi keeps the name of the field that plain reasoning came in where a signature would be. */
function isSigned(signature: string | undefined): boolean {
  return !!signature && !/^reasoning(_content|_text)?$/.test(signature);
}

type Block = AssistantMessage["content"][number];

function trimBlock(block: Block): Block {
  // Thinking is shortened rather than removed, since some models refuse a history without it.
  if (block.type === "thinking" && !block.redacted && !isSigned(block.thinkingSignature)) {
    const long = block.thinking.length > PROSE_CHARS;
    return long
      ? { ...block, thinking: snippet(block.thinking.trim(), PROSE_CHARS / 2) || "…" }
      : block;
  }
  if (block.type === "text" && !block.textSignature && block.text.length > PROSE_CHARS * 1.5) {
    return { ...block, text: snippet(block.text.trim(), PROSE_CHARS) || "…" };
  }
  return block;
}

export function trim(part: Part): Part {
  const { message } = part;
  if (message.role !== "assistant") return part;
  const content = message.content.map(trimBlock);
  const changed = content.some((block, at) => block !== message.content[at]);
  return changed ? partOf({ ...message, content }, part.kind) : part;
}

/** A file keeps its beginning. Other output keeps its end too, where the verdict usually is. */
export function clip(
  part: Part,
  action: ToolAction | undefined,
  tokens: number,
  deps: ShortenDeps,
): Part {
  const { count } = deps.sizer;
  const { text } = part;
  const room = tokens - MESSAGE_TOKENS - CLIP_NOTE_TOKENS;
  const read = action && fileReadOf(action);
  const start = head(text, read ? room : room * 0.4, count);
  const end = read ? "" : tail(text.slice(start.length), room - count(start), count);
  const omitted = text.length - start.length - end.length;
  const ways = [
    read && start.endsWith("\n") && `read with offset=${read.firstLine + lineCount(start) - 1}`,
    deps.canRecall && `${RECALL_TOOL} id "${idOf(part)}" with offset=${start.length}`,
  ].filter(Boolean);
  const what = [omitted > 0 && `${omitted} characters`, part.images > 0 && "images"].filter(
    Boolean,
  );
  const how = ways.join(", or ") || "ask for a smaller part";
  const note = `[Clipped to fit the context: ${what.join(" and ")} left out here. For the rest, ${how}.]`;
  return withText(part, `${start}\n${note}\n${end}`.trimEnd());
}
