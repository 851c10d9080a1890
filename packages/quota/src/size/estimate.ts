// Sizes text and messages with no tokenizer. Bytes follow tokens more closely than characters do,
// for CJK and emoji above all.
import type { Message, Usage } from "@mariozechner/pi-ai";

/** No tokenizer makes more than a token of a byte, so a count of bytes is the upper bound. */
export const BYTES_PER_TOKEN = 4;
/** The least compact tokenizers in use count up to 39% more than the usual ones. */
export const CAUTIOUS_RATIO = 1.42;
export const MESSAGE_TOKENS = 4;
export const IMAGE_TOKENS = 1200;

/** Of a text, or of anything else as JSON. `tokenRatio` turns it into one model's own tokens. */
export function roughTokens(value: unknown): number {
  const text = typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  return Buffer.byteLength(text) / BYTES_PER_TOKEN;
}

export function roughMessageTokens(message: Message): number {
  let tokens = MESSAGE_TOKENS;
  if (message.role === "system")
    tokens += roughTokens(message.sections) + roughTokens(message.toolsAdded);
  if (typeof message.content === "string") return tokens + roughTokens(message.content);
  for (const block of message.content) {
    if (block.type === "text") tokens += roughTokens(block.text);
    else if (block.type === "image") tokens += IMAGE_TOKENS;
    else if (block.type === "thinking") tokens += roughTokens(block.thinking);
    else tokens += roughTokens(block.name) + roughTokens(block.arguments);
  }
  return tokens;
}

export function roughHistoryTokens(messages: readonly Message[]): number {
  return messages.reduce((sum, message) => sum + roughMessageTokens(message), 0);
}

/** For text that must fit whichever model reads it. */
export function cautiousTokens(text: string): number {
  return Math.ceil(roughTokens(text) * CAUTIOUS_RATIO);
}

/** The most text of which `cautiousTokens` is at most `tokens`. */
export function cautiousBytes(tokens: number): number {
  return Math.floor((Math.floor(tokens) * BYTES_PER_TOKEN) / CAUTIOUS_RATIO);
}

/** The input as the service counted it. Pi reports cached tokens apart from the rest. */
export function inputTokensOf(usage: Usage): number {
  return usage.input + usage.cacheRead + usage.cacheWrite;
}
