// The shorter forms of one message. A tool call's arguments have none: a model would take the
// shortened text for real, and copy the marker into a file.
import type { AssistantMessage } from "@mariozechner/pi-ai";
import type { FileRead } from "@pi-thrift/extension-kit/pi/tools";
import { MESSAGE_TOKENS } from "@pi-thrift/quota/size/estimate";
import type { Sizer } from "../counting/sizer.ts";
import type { ToolAction } from "../history/actions.ts";
import { idOf, type Part, partOf, perPart, withText } from "../history/part.ts";
import { RECALL_TOOL } from "../names.ts";
import { head, tail } from "./clip.ts";
import { snippet } from "./log.ts";
import { outlineOf } from "./outlines.ts";

export interface ClipDeps {
  sizer: Sizer;
  /** Whether the model has the recall tool. The user can turn it off. */
  canRecall: boolean;
}

export interface ShortenDeps extends ClipDeps {
  /** Whether the file has lost text that this read showed. */
  isStale(read: Part): boolean;
  /** For the reads that were clipped when they were new: how many lines were sent, by output id. */
  seen: ReadonlyMap<string, number>;
}

/** Output this short is not worth a stub. */
const STUB_BYTES = 160;
export const SUPERSEDED = "[Removed: a later read covers it]";
const PROSE_CHARS = 160;
const CLIP_NOTE_TOKENS = 60;
export const MIN_CLIPPED_TOKENS = CLIP_NOTE_TOKENS + 60;

export function isOutput({ kind }: Part): boolean {
  return kind === "results" || kind === "shell" || kind === "extension";
}

function lineCount(text: string): number {
  let lines = 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}

function recallOf(part: Part): string {
  return `${RECALL_TOOL} id "${idOf(part)}"`;
}

/** `note` stands in for the usual one. */
export function stub(part: Part, { canRecall }: ShortenDeps, note?: string): Part {
  if (part.bytes <= STUB_BYTES && part.images === 0) return part;
  if (note) return withText(part, note);
  const what = part.images > 0 ? "Image" : `${lineCount(part.text)}-line output`;
  const about = part.kind === "results" ? "" : ` (${snippet(part.text, 60)})`;
  const again = part.kind === "results" ? "repeat the call" : "ask the user";
  return withText(
    part,
    `[${what}${about} removed; to see it, ${canRecall ? recallOf(part) : again}]`,
  );
}

/** It names no recall id, which would give the file as it was. */
export function stubRead({ result }: ToolAction, read: FileRead, deps: ShortenDeps): Part {
  const { firstLine, lines } = read;
  const range = (from: number, to: number): string =>
    `lines ${firstLine + from}-${firstLine + to - 1}`;
  const seen = deps.seen.get(idOf(result)) ?? lines.length;
  const saw = [
    seen > 0 ? `You saw ${range(0, seen)}` : "You saw no line whole",
    seen < lines.length && `not ${range(seen, lines.length)}`,
  ].filter(Boolean);
  const note = `[Output removed. ${saw.join(", ")}.`;
  if (!deps.isStale(result)) return stub(result, deps, `${note} Read again what you need.]`);
  return withText(result, `${note} The file has changed since: read it again.]`);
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

function trimming(applies: (block: Block) => boolean): (part: Part) => Part {
  return perPart((part) => {
    const { message } = part;
    if (message.role !== "assistant") return part;
    const content = message.content.map((block) => (applies(block) ? trimBlock(block) : block));
    const changed = content.some((block, at) => block !== message.content[at]);
    return changed ? partOf({ ...message, content }, part.kind) : part;
  });
}

export const trim = trimming(() => true);
export const trimThinking = trimming((block) => block.type === "thinking");

function clipNote(what: string, ways: (string | false)[], otherwise: string): string {
  const how = ways.filter(Boolean).join(", or ") || otherwise;
  return `[Clipped to fit the context: ${what} left out here. For the rest, ${how}.]`;
}

/** Keeps both ends, since a verdict or a question is usually last. `whole` is what a recall gives. */
export function clip(part: Part, tokens: number, deps: ClipDeps, whole = part): Part {
  const { count } = deps.sizer;
  const { text } = part;
  const room = tokens - MESSAGE_TOKENS - CLIP_NOTE_TOKENS;
  const start = head(text, room * (isOutput(part) ? 0.4 : 0.6), count);
  const end = tail(text.slice(start.length), room - count(start), count);
  const omitted = text.length - start.length - end.length;
  const what = [omitted > 0 && `${omitted} characters`, part.images > 0 && "images"];
  const note = clipNote(
    what.filter(Boolean).join(" and "),
    [deps.canRecall && `${recallOf(whole)} with offset=${start.length}`],
    part.kind === "results" ? "ask for a smaller part" : "ask the user",
  );
  return withText(part, `${start}\n${note}\n${end}`.trimEnd());
}

/** A file keeps its beginning, and an outline says where to look for the rest. */
export async function clipRead(
  action: ToolAction,
  { firstLine, lines }: FileRead,
  tokens: number,
  deps: ShortenDeps,
): Promise<{ part: Part; lines: number }> {
  const { count } = deps.sizer;
  const { result } = action;
  const room = tokens - MESSAGE_TOKENS - CLIP_NOTE_TOKENS;
  const outline = await outlineOf(action, room / 3, count);
  const start = head(result.text, room - count(outline), count);
  const shown = Math.min(lines.length, lineCount(start) - 1);
  const note = clipNote(
    `lines ${firstLine + shown}-${firstLine + lines.length - 1}`,
    [
      shown > 0 && `read with offset=${firstLine + shown}`,
      deps.canRecall && `${recallOf(result)} with offset=${start.length}`,
    ],
    "ask for a smaller part",
  );
  return { part: withText(result, `${start}\n${note}${outline}`), lines: shown };
}
