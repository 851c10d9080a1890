// How long to stay away from a service that has not said.
import { MINUTE_MS } from "@pi-thrift/core";

export interface Backoff {
  firstMs: number;
  growth?: number;
  /** By default, with the time that the tries take, a recovery is noticed within five minutes. */
  longestMs?: number;
}

export const LONGEST_BACKOFF_MS = 4.5 * MINUTE_MS;

/** `repeats` counts the failures in a row before this one. */
export function backoffMs(backoff: Backoff, repeats: number): number {
  const { firstMs, growth = 2, longestMs = LONGEST_BACKOFF_MS } = backoff;
  return Math.min(longestMs, firstMs * growth ** repeats);
}
