// What a request asks of whoever answers it.
import { getCurrentTools, type Message } from "@mariozechner/pi-ai";

const BYTES_PER_TOKEN = 4;
const TOKENS_PER_MESSAGE = 4;
const TOKENS_PER_IMAGE = 1200;
/** With less room than this, a reply is too often cut off to be worth a request. */
const LEAST_OUTPUT_TOKENS = 1024;

export interface Need {
  /** Rough, and corrected for each member by what it has counted before. */
  roughTokens: number;
  /** The part that no compaction can remove: the prompt, the tools and what is being answered. */
  keptTokens: number;
  tools: boolean;
  /** Where the latest image is: in the turn being answered, or before it. */
  images: "current" | "earlier" | undefined;
  leastOutputTokens: number;
  mostOutputTokens: number;
  /** Whether to ask for less output than there is room for, where asking is what costs. */
  sparing: boolean;
}

export interface Wishes {
  maxTokens?: number;
  /** Whether Pi will ask again if the reply is cut off. */
  retried: boolean;
  /** The `max_tokens` that cut off the last reply to this request. */
  cutOffAt?: number;
}

/** The least that a request of the conversation needs. */
export const SMALLEST_NEED: Need = {
  roughTokens: 0,
  keptTokens: 0,
  tools: false,
  images: undefined,
  leastOutputTokens: LEAST_OUTPUT_TOKENS,
  mostOutputTokens: Number.POSITIVE_INFINITY,
  sparing: true,
};

// Bytes follow tokens more closely than characters do, for CJK and emoji above all.
function tokensIn(value: unknown): number {
  const text = typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  return Buffer.byteLength(text) / BYTES_PER_TOKEN;
}

function roughTokensOf(message: Message): number {
  let tokens = TOKENS_PER_MESSAGE;
  if (message.role === "system")
    tokens += tokensIn(message.sections) + tokensIn(message.toolsAdded);
  if (typeof message.content === "string") return tokens + tokensIn(message.content);
  for (const block of message.content) {
    if (block.type === "text") tokens += tokensIn(block.text);
    else if (block.type === "image") tokens += TOKENS_PER_IMAGE;
    else if (block.type === "thinking") tokens += tokensIn(block.thinking);
    else tokens += tokensIn(block.name) + tokensIn(block.arguments);
  }
  return tokens;
}

function hasImage({ content }: Message): boolean {
  return typeof content !== "string" && content.some(({ type }) => type === "image");
}

export function measure(messages: Message[], { maxTokens, retried, cutOffAt }: Wishes): Need {
  const mostOutputTokens = maxTokens || Number.POSITIVE_INFINITY;
  const lastImage = messages.findLastIndex(hasImage);
  const lastReply = messages.findLastIndex(
    (message) => message.role === "assistant" && message.stopReason === "stop",
  );
  const lastTurn = messages.findLastIndex(({ role }) => role === "assistant");
  let [roughTokens, keptTokens] = [0, 0];
  for (const [at, message] of messages.entries()) {
    const tokens = roughTokensOf(message);
    roughTokens += tokens;
    if (at > lastTurn || message.role === "system") keptTokens += tokens;
  }
  return {
    roughTokens,
    keptTokens,
    tools: getCurrentTools(messages).length > 0,
    images: lastImage < 0 ? undefined : lastImage > lastReply ? "current" : "earlier",
    leastOutputTokens: Math.min(mostOutputTokens, cutOffAt ? 2 * cutOffAt : LEAST_OUTPUT_TOKENS),
    mostOutputTokens,
    sparing: retried && !cutOffAt,
  };
}
