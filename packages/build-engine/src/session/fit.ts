// Keeps a conversation within its budget.
import type { ContextEvent } from "@mariozechner/pi-coding-agent";
import { cautiousTokens } from "@pi-thrift/quota/size/estimate";
import { clip } from "../clip.ts";

export type Message = ContextEvent["messages"][number];

const KEPT_OF_OLD_RESULT = 40;

export function sizeOf(...messages: Message[]): number {
  const contents = messages.map((message) => ("content" in message ? message.content : ""));
  return cautiousTokens(JSON.stringify(contents));
}

/** The last two replies, and what came of them. */
export function recentOf(messages: Message[]): Message[] {
  const replies = messages.flatMap(({ role }, at) => (role === "assistant" ? at : []));
  return messages.slice(replies.at(-2) ?? replies[0] ?? messages.length);
}

/** For when context shaping is off: cuts tool results, oldest first, until the rest fits. */
export function cutToFit(messages: Message[], tokens: number): Message[] {
  let excess = sizeOf(...messages) - tokens;
  if (excess <= 0) return messages;
  return messages.map((message): Message => {
    // Pi works out the room for output from the last reply's usage, which counted the uncut text.
    if (message.role === "assistant") {
      return {
        ...message,
        usage: {
          ...message.usage,
          input: 0,
          output: 0,
          cacheRead: 0,
          cacheWrite: 0,
          totalTokens: 0,
        },
      };
    }
    if (message.role !== "toolResult" || excess <= 0) return message;
    const whole = message.content
      .map((part) => (part.type === "text" ? part.text : "[image]"))
      .join("\n");
    const text = clip(whole, Math.max(KEPT_OF_OLD_RESULT, cautiousTokens(whole) - excess));
    const cut: Message = { ...message, content: [{ type: "text", text }] };
    excess -= sizeOf(message) - sizeOf(cut);
    return cut;
  });
}
