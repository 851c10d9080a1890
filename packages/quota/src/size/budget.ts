// How a window or a token limit is divided between a request and its reply.
import { PI_SAFETY_TOKENS } from "@pi-thrift/extension-kit/pi/models";

/** The least output that a request is ever left with. */
export const MIN_REPLY_TOKENS = 512;
const MAX_REPLY_TOKENS = 8192;

/** What is kept for the reply out of `totalTokens`, for a model that writes at most `maxTokens`. */
export function replyTokens(totalTokens: number, maxTokens?: number): number {
  const eighth = Math.max(MIN_REPLY_TOKENS, Math.floor(totalTokens / 8));
  return Math.min(eighth, MAX_REPLY_TOKENS, maxTokens || MAX_REPLY_TOKENS);
}

/** The input that leaves Pi room to ask for a reply. Infinite for a model that states no window. */
export function inputBudget(model: { contextWindow: number; maxTokens: number }): number {
  const { contextWindow, maxTokens } = model;
  if (!(contextWindow > 0)) return Number.POSITIVE_INFINITY;
  const left = contextWindow - PI_SAFETY_TOKENS - replyTokens(contextWindow, maxTokens);
  return Math.max(left, Math.floor(contextWindow / 3));
}

/** Infinite if none is set. */
export function lowest(...limits: (number | undefined)[]): number {
  return Math.min(...limits.filter((limit) => limit !== undefined));
}
