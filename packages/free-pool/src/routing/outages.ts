// What a pool remembers of the request that it last gave up on, for a caller that does its own waiting.
import { MINUTE_MS } from "@pi-thrift/core/time";

export interface Outage {
  atMs: number;
  /** When that request could be sent. */
  readyAtMs: number;
  /** How long the caller had waited before it. */
  waitedMs: number;
}

/** A request that comes long after the pool was ready again is a new one, and has not waited. */
export function waitedSoFar(last: Outage | undefined, now: number): number {
  if (!last || now > last.readyAtMs + MINUTE_MS) return 0;
  return last.waitedMs + Math.max(0, Math.min(now, last.readyAtMs) - last.atMs);
}
