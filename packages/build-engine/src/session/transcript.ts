// Chooses what a model sees of a session that holds both the user's talk and a build's.
import type { ContextEvent } from "@mariozechner/pi-coding-agent";
import { cautiousTokens } from "@pi-thrift/quota/size/estimate";
import { clip } from "../clip.ts";
import { REPORT_MESSAGE, ROLE_MESSAGE } from "../names.ts";

export type Message = ContextEvent["messages"][number];

/** Words for the model, placed after so many messages of its conversation. */
export interface Interjection {
  after: number;
  text: string;
}

const KEPT_OF_OLD_RESULT = 40;

function isCustom(message: Message, type: string): message is Message & { role: "custom" } {
  return message.role === "custom" && message.customType === type;
}

/** For the user's own requests: a build's steps are left out, and its report stands for them. */
export function withoutBuilds(messages: Message[]): Message[] {
  let inside = false;
  return messages.filter((message) => {
    if (isCustom(message, ROLE_MESSAGE)) inside = true;
    else if (message.role === "user" || isCustom(message, REPORT_MESSAGE)) inside = false;
    return !inside || message.role === "bashExecution";
  });
}

/** The replies and tool results of one conversation, less the attempts that failed. */
export function exchangesOf(messages: Message[], id: string): Message[] {
  const start = messages.findLastIndex(
    (message) => isCustom(message, ROLE_MESSAGE) && Object(message.details).starts === id,
  );
  return messages.slice(start + 1).filter((message) => {
    if (message.role !== "assistant") return message.role === "toolResult";
    return !["error", "aborted"].includes(message.stopReason) && message.content.length > 0;
  });
}

export function compose(
  brief: string,
  exchanges: Message[],
  interjections: Interjection[],
): Message[] {
  const user = (text: string): Message => ({
    role: "user",
    content: [{ type: "text", text }],
    timestamp: 0,
  });
  const placed = (after: number): Message[] =>
    interjections
      .filter((interjection) => interjection.after === after)
      .map(({ text }) => user(text));
  return [
    user(brief),
    ...placed(0),
    ...exchanges.flatMap((message, at) => [message, ...placed(at + 1)]),
  ];
}

/** For when context shaping is off: cuts tool results, oldest first, until the rest fits. */
export function cutToFit(messages: Message[], tokens: number): Message[] {
  const size = (message: Message): number =>
    cautiousTokens(JSON.stringify("content" in message ? message.content : ""));
  let excess = messages.reduce((sum, message) => sum + size(message), 0) - tokens;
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
    excess -= size(message) - size(cut);
    return cut;
  });
}
