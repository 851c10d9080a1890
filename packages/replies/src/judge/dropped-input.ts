// Notices a server that read far less than it was sent. Ollama drops what does not fit, silently.
import type { AssistantMessage, Message } from "@mariozechner/pi-ai";

/** No server's context is smaller. A lower count is a placeholder, or leaves out a cached prefix. */
const LEAST_CONTEXT_TOKENS = 1000;
/** Ordinary text has fewer characters to a token, so it need not be looked at more closely. */
const SUSPICIOUS_CHARS_PER_TOKEN = 5;
/** No tokenizer makes much fewer tokens than a text has of these. */
const PIECE = /[A-Za-z]+|\d{1,3}|[^\sA-Za-z\d]{1,8}/g;
const LEAST_SHARE = 0.7;

/** Thinking, images and the tools' schemas are left out: a service may not count them. */
function textsOf(message: Message): string[] {
  if (message.role === "system") return [];
  if (typeof message.content === "string") return [message.content];
  if (message.role === "assistant" && /error|aborted/.test(message.stopReason)) return [];
  return message.content.flatMap((block) => {
    if (block.type === "text") return [block.text];
    const values = block.type === "toolCall" ? Object.values(block.arguments ?? {}) : [];
    return values.filter((value) => typeof value === "string");
  });
}

export function droppedInput({ usage }: AssistantMessage, sent: Message[]): boolean {
  const counted = usage.input + usage.cacheRead + usage.cacheWrite;
  if (counted < LEAST_CONTEXT_TOKENS) return false;
  const texts = sent.flatMap(textsOf);
  const chars = texts.reduce((sum, { length }) => sum + length, 0);
  if (chars <= counted * SUSPICIOUS_CHARS_PER_TOKEN) return false;
  const pieces = texts.reduce((sum, text) => sum + (text.match(PIECE)?.length ?? 0), 0);
  return counted < pieces * LEAST_SHARE;
}
