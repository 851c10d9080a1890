// What a model is told about its own last replies. It goes into the request, not into the session.
import { getCurrentTools, type Message } from "@mariozechner/pi-ai";
import { findLoop } from "./judge/loops.ts";
import { LOSSES, type Loss } from "./judge/losses.ts";

const LOOP_ADVICE =
  "You have made this call several times, with the same result each time. Do not make it again. Use what you have, try another way, or say what stops you.";

/** A note on `history`, for `withAdvice`. `loss` is how the last try at this request ended. */
export function adviceFor(
  history: Message[],
  loss?: Loss,
  tools = getCurrentTools(history).map(({ name }) => name),
): string | undefined {
  const last = history.findLast(({ role }) => role !== "system");
  const unknown = last?.role === "toolResult" && last.isError && !tools.includes(last.toolName);
  const notes = [
    unknown && tools.length > 0 && `Call a tool by its exact name: ${tools.join(", ")}.`,
    findLoop(history, tools) && LOOP_ADVICE,
    loss && LOSSES[loss].advice,
  ];
  return notes.filter(Boolean).join("\n") || undefined;
}

/** The note joins the last message, since some services refuse a user's turn after a tool's. */
export function withAdvice<Each extends { role: string }>(
  messages: Each[],
  advice: string | undefined,
): Each[] {
  const at = messages.findLastIndex(({ role }) => role === "user" || role === "toolResult");
  const last = messages[at];
  if (!advice || !last || !("content" in last)) return messages;
  const { content } = last;
  const blocks = Array.isArray(content) ? content : [{ type: "text", text: content }];
  if (blocks.some(({ text }) => text?.includes(advice))) return messages;
  return messages.with(at, {
    ...last,
    content: [...blocks, { type: "text", text: `\n[${advice}]` }],
  });
}
