// Gives back text that was removed or clipped, in pages.
import type { ToolResultMessage } from "@mariozechner/pi-ai";
import { UserError } from "@pi-thrift/core";
import { IMAGE_TOKENS } from "@pi-thrift/quota/size/estimate";
import type { Count } from "../counting/counter.ts";
import { partsOf, type Turn } from "../history/history.ts";
import { idOf, notePart, type Part } from "../history/part.ts";
import { ALL_MESSAGES_ID, RECALL_TOOL } from "../names.ts";
import { head } from "./clip.ts";
import { snippet } from "./log.ts";

export interface RecallInput {
  id: string;
  /** In characters. */
  offset?: number;
}

function allTyped(turns: Turn[]): Part {
  const typed = turns.filter(({ lead }) => lead.kind === "user");
  return notePart(
    typed.map(({ lead }, at) => `[Message ${at + 1}] ${lead.text}`).join("\n\n"),
    "user",
  );
}

export function recallPage(
  turns: Turn[],
  { id, offset = 0 }: RecallInput,
  tokens: number,
  count: Count,
): ToolResultMessage["content"] {
  const part =
    id === ALL_MESSAGES_ID ? allTyped(turns) : partsOf(turns).findLast((each) => idOf(each) === id);
  if (!part) {
    throw new UserError(
      `No output has the id "${snippet(id, 40)}". Use the id in the note that replaced it.`,
    );
  }
  const { text, message } = part;
  if (!Number.isInteger(offset) || offset < 0 || offset > text.length) {
    throw new UserError(`The offset must be a whole number from 0 to ${text.length}.`);
  }
  const page = head(text.slice(offset), tokens, count);
  const next = offset + page.length;
  if (next < text.length) {
    const more = `[${text.length - next} more characters: ${RECALL_TOOL} id "${id}" with offset=${next}]`;
    return [{ type: "text", text: `${page}\n${more}` }];
  }
  const blocks = typeof message.content === "string" ? [] : [...message.content];
  const images = blocks.filter((block) => block.type === "image");
  return [{ type: "text", text: page }, ...images.slice(0, Math.max(1, tokens / IMAGE_TOKENS))];
}
