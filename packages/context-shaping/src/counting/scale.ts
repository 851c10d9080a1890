// Weighs messages as one model will receive them, in o200k tokens.
import type { ModelRef } from "@pi-thrift/core/models";
import type { Part } from "../history/part.ts";
import type { Count } from "./counter.ts";

export const MESSAGE_TOKENS = 4;
export const IMAGE_TOKENS = 1200;

export interface Scale {
  count: Count;
  weigh(parts: readonly Part[]): number;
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

/** Weights are exact up to `limitTokens`. */
export function createScale(count: Count, reader: ModelRef, limitTokens: number): Scale {
  function weighField(part: Part, field: "text" | "thinking"): number {
    const tokens = part.counted[field] ?? count(part[field], limitTokens);
    if (tokens <= limitTokens) part.counted[field] = tokens;
    return tokens;
  }
  function weighPart(part: Part): number {
    const thinking = isSentThinking(part, reader) ? weighField(part, "thinking") : 0;
    return MESSAGE_TOKENS + weighField(part, "text") + thinking + part.images * IMAGE_TOKENS;
  }
  return { count, weigh: (parts) => sum(parts, weighPart) };
}

/** No tokenizer makes more than a token of a byte. */
export function atMostTokens(part: Part): number {
  return MESSAGE_TOKENS + part.bytes + part.images * IMAGE_TOKENS;
}

/** For figures that are only shown, where counting would cost more than it tells. */
export function roughTokens(part: Part): number {
  return MESSAGE_TOKENS + Math.ceil(part.bytes / 3.5) + part.images * IMAGE_TOKENS;
}
