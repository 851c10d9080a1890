// Copies messages with a change made to each text in them that a service would be sent.
import type { AssistantMessage, ImageContent, Message, TextContent } from "@mariozechner/pi-ai";

type Change = (text: string) => string;
type Block = AssistantMessage["content"][number];

/** A shorter signature is the name of the field that the thinking came in. */
const MIN_SIGNATURE = 40;

/** Changes every string in some JSON. */
export function mapStrings<Value>(value: Value, change: Change): Value {
  if (typeof value === "string") return change(value) as Value;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change)) as Value;
  if (typeof value !== "object" || value === null) return value;
  const copy: Record<string, unknown> = { ...(value as object) };
  for (const name of Object.keys(copy)) copy[name] = mapStrings(copy[name], change);
  return copy as Value;
}

function mapText<Part extends TextContent | ImageContent>(part: Part, change: Change): Part {
  return part.type === "text" ? { ...part, text: change(part.text) } : part;
}

function mapBlock(block: Block, change: Change): Block {
  if (block.type === "text") return mapText(block, change);
  if (block.type === "toolCall")
    return { ...block, arguments: mapStrings(block.arguments, change) };
  const thinking = change(block.thinking);
  const { thinkingSignature = "", ...unsigned } = block;
  // A signature no longer fits changed thinking, and some hold a copy of it.
  const keep = thinking === block.thinking || thinkingSignature.length < MIN_SIGNATURE;
  return { ...(keep ? block : unsigned), thinking };
}

export function mapTexts(message: Message, change: Change): Message {
  switch (message.role) {
    case "system":
      return { ...mapStrings(message, change), role: "system" };
    case "assistant":
      return { ...message, content: message.content.map((block) => mapBlock(block, change)) };
    case "toolResult":
      return { ...message, content: message.content.map((part) => mapText(part, change)) };
    case "user": {
      const { content } = message;
      if (typeof content === "string") return { ...message, content: change(content) };
      return { ...message, content: content.map((part) => mapText(part, change)) };
    }
  }
}
