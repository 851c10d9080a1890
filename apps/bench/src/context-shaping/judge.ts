// Counts and reads requests for the replay, sharing no code with the shaper that it judges.
import type { Message } from "@mariozechner/pi-ai";
import { countTokens, type Tokenizer } from "@pi-thrift/simulator";

const PROMPT_TOKENS = 1135;
const MESSAGE_TOKENS = 4;
const IMAGE_TOKENS = 1200;

/** Stands for Pi's prompt and tools, at their o200k size. The recall tool is on top of that. */
export const PROMPT: Message = {
  role: "system",
  content: " word".repeat(PROMPT_TOKENS - MESSAGE_TOKENS),
  timestamp: 0,
};

export interface Seen {
  /** As it is sent: equal keys are equal messages. */
  key: string;
  /** As the model reads it, with arguments unescaped. */
  readable: string;
  tokens: number;
  /** For a tool result. */
  callId: string | undefined;
}

function strings(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value ? Object.values(value).flatMap(strings) : [];
}

export type Judge = (message: Message) => Promise<Seen>;

export function createJudge(tokenizer: Tokenizer): Judge {
  const byContent = new Map<string, Seen>();
  const byIdentity = new WeakMap<Message, Seen>();
  return async (message) => {
    const known = byIdentity.get(message);
    if (known) return known;
    const { content } = message;
    const blocks =
      typeof content === "string" ? [{ type: "text" as const, text: content }] : content;
    const texts = (call: (name: string, input: unknown) => string): string =>
      blocks
        .map((block) => {
          if (block.type === "toolCall") return call(block.name, block.arguments);
          return block.type === "text"
            ? block.text
            : block.type === "thinking"
              ? block.thinking
              : "";
        })
        .join("\n");
    const tools =
      message.role === "system" && message.toolsAdded ? JSON.stringify(message.toolsAdded) : "";
    const sent = texts((name, input) => name + JSON.stringify(input)) + tools;
    const images = blocks.filter((block) => block.type === "image").length;
    const key = `${message.role} ${message.role === "toolResult" ? message.toolCallId : ""} ${images} ${sent}`;
    const seen = byContent.get(key) ?? {
      key,
      callId: message.role === "toolResult" ? message.toolCallId : undefined,
      readable: texts((_name, input) => strings(input).join("\n")),
      tokens: (await countTokens(sent, tokenizer)) + MESSAGE_TOKENS + images * IMAGE_TOKENS,
    };
    byContent.set(key, seen);
    byIdentity.set(message, seen);
    return seen;
  };
}

export async function see(messages: Message[], judge: Judge): Promise<Seen[]> {
  const seen: Seen[] = [];
  for (const message of messages) seen.push(await judge(message));
  return seen;
}

export function tokensOf(seen: Seen[]): number {
  return seen.reduce((total, { tokens }) => total + tokens, 0);
}
