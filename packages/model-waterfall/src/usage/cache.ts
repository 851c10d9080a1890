// The last answer from each usage endpoint, shared by every Pi process: a reading, or a 429.
import { DAY_MS, HOUR_MS, MINUTE_MS, messageOf } from "@pi-thrift/core";
import { stateFile } from "@pi-thrift/extension-kit/state";
import { backoffMs } from "@pi-thrift/quota/waits/backoff";
import * as v from "valibot";
import { isRecent } from "./assess.ts";
import { Usage } from "./usage.ts";

const FRESH_MS = 5 * MINUTE_MS;
const BACKOFF = { firstMs: 5 * MINUTE_MS, longestMs: HOUR_MS };

const stamp = {
  /** A hash that tells one login from another. */
  account: v.string(),
  atMs: v.number(),
};

const Entry = v.variant("kind", [
  v.object({ kind: v.literal("reading"), ...stamp, usage: Usage }),
  v.object({ kind: v.literal("throttled"), ...stamp, untilMs: v.number(), times: v.number() }),
]);
export type Entry = v.InferOutput<typeof Entry>;

/** One entry a rung, so a change of account replaces the old one's. */
const State = v.object({ rungs: v.record(v.string(), Entry) });

/** Whether the entry stands in for a new read. */
export function holds(entry: Entry, now: number): boolean {
  // The clock has been set back, so the entry's age is unknown.
  if (entry.atMs > now) return false;
  if (entry.kind === "throttled") return now < entry.untilMs;
  const { windows, asOfMs = entry.atMs } = entry.usage;
  const resetSince = windows.some(
    ({ resetAtMs }) => resetAtMs !== null && resetAtMs > entry.atMs && resetAtMs <= now,
  );
  return now - entry.atMs < FRESH_MS && isRecent(asOfMs, now) && !resetSince;
}

/** These endpoints can throttle for hours with a Retry-After of 0, so each 429 doubles the wait. */
export function backOff(
  previous: Entry | undefined,
  retryAfterMs: number,
  now: number,
): { untilMs: number; times: number } {
  const before = previous?.kind === "throttled" ? previous.times : 0;
  const waitMs = Math.max(backoffMs(BACKOFF, before), Math.min(retryAfterMs, DAY_MS));
  return { untilMs: now + waitMs, times: before + 1 };
}

export interface Cache {
  get(rung: string, account: string): Entry | undefined;
  put(rung: string, entry: Entry): Promise<void>;
}

/** The choice does not depend on the cache: its first fault is reported, and it is then left alone. */
export function openCache(path: string, onProblem: (message: string) => void): Cache {
  const initial = (): v.InferOutput<typeof State> => ({ rungs: {} });
  const file = stateFile({ path, version: 1, schema: State, initial, fsync: false });
  let broken = false;
  function giveUp(error: unknown): undefined {
    if (!broken) onProblem(messageOf(error));
    broken = true;
  }
  return {
    get(rung, account) {
      try {
        const entry = file.read().rungs[rung];
        return entry?.account === account ? entry : undefined;
      } catch (error) {
        return giveUp(error);
      }
    },
    async put(rung, entry) {
      if (broken) return;
      await file
        .update(({ rungs }) => {
          // Another process may have saved a later answer while this one waited.
          const savedAtMs = rungs[rung]?.atMs ?? 0;
          if (savedAtMs <= entry.atMs || savedAtMs > Date.now()) rungs[rung] = entry;
        })
        .catch(giveUp);
    },
  };
}
