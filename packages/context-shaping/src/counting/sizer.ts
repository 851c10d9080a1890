// Sizes messages as one model will receive them, in o200k tokens.
import type { ModelRef } from "@pi-thrift/core";
import { BYTES_PER_TOKEN, IMAGE_TOKENS, MESSAGE_TOKENS } from "@pi-thrift/quota/size/estimate";
import type { Part } from "../history/part.ts";
import type { Count } from "./counter.ts";

export interface Sizer {
  count: Count;
  sizeOf(parts: readonly Part[]): number;
}

export function sum<Item>(items: Iterable<Item>, amount: (item: Item) => number): number {
  let total = 0;
  for (const item of items) total += amount(item);
  return total;
}

/** Pi sends thinking back only to the model that wrote it. */
function isSentThinking({ message }: Part, reader: ModelRef): boolean {
  return (
    message.role === "assistant" &&
    message.provider === reader.provider &&
    message.model === reader.id
  );
}

/** Sizes are exact up to `limitTokens`. */
export function createSizer(count: Count, reader: ModelRef, limitTokens: number): Sizer {
  function sizeOfField(part: Part, field: "text" | "thinking"): number {
    const tokens = part.counted[field] ?? count(part[field], limitTokens);
    if (tokens <= limitTokens) part.counted[field] = tokens;
    return tokens;
  }
  function sizeOfPart(part: Part): number {
    const thinking = isSentThinking(part, reader) ? sizeOfField(part, "thinking") : 0;
    return MESSAGE_TOKENS + sizeOfField(part, "text") + thinking + part.images * IMAGE_TOKENS;
  }
  return { count, sizeOf: (parts) => sum(parts, sizeOfPart) };
}

/** No tokenizer makes more than a token of a byte. */
export function atMostTokens(part: Part): number {
  return MESSAGE_TOKENS + part.bytes + part.images * IMAGE_TOKENS;
}

/** For figures that are only shown, where counting would cost more than it tells. */
export function roughPartTokens(part: Part): number {
  return MESSAGE_TOKENS + Math.ceil(part.bytes / BYTES_PER_TOKEN) + part.images * IMAGE_TOKENS;
}
