// The last answer from each usage endpoint, shared by every Pi process: a reading, or a 429.
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@pi-thrift/core";
import { backoffMs } from "@pi-thrift/quota/waits/backoff";
import * as v from "valibot";
import { isRecent } from "./assess.ts";
import { lenientFile } from "./lenient-file.ts";
import { Usage, type Window } from "./usage.ts";

const FRESH_MS = 5 * MINUTE_MS;
const BACKOFF = { firstMs: 5 * MINUTE_MS, longestMs: HOUR_MS };

const stamp = {
  /** A hash that tells one login from another. */
  account: v.string(),
  atMs: v.number(),
};

const Entry = v.variant("kind", [
  v.object({
    kind: v.literal("reading"),
    ...stamp,
    usage: Usage,
    /** Once replies' headers have changed it: when the endpoint last answered, or 0 for never. */
    askedAtMs: v.optional(v.number()),
  }),
  v.object({ kind: v.literal("throttled"), ...stamp, untilMs: v.number(), times: v.number() }),
]);
export type Entry = v.InferOutput<typeof Entry>;

/** Whether the entry stands in for a new read. */
export function holds(entry: Entry, now: number): boolean {
  // The clock has been set back, so the entry's age is unknown.
  if (entry.atMs > now) return false;
  if (entry.kind === "throttled") return now < entry.untilMs;
  // Headers do not show everything, such as that extra usage has been turned on.
  if (now - (entry.askedAtMs ?? now) >= HOUR_MS) return false;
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

/** The entry, with the figures that a reply's headers gave. A back-off is kept while it lasts. */
export function withWindows(
  entry: Entry | undefined,
  windows: Window[],
  { account, atMs }: Pick<Entry, "account" | "atMs">,
): Entry {
  if (entry?.kind === "throttled" && holds(entry, atMs)) return entry;
  const before = entry?.kind === "reading" ? entry : undefined;
  const kept = (before?.usage.windows ?? []).filter(
    (window) => !windows.some(({ label }) => label === window.label),
  );
  const usage = { ...before?.usage, windows: [...windows, ...kept] };
  // Only the endpoint can renew a window that the headers leave out.
  const lapsed = kept.some(({ resetAtMs }) => resetAtMs !== null && resetAtMs <= atMs);
  const askedAtMs = before && !lapsed ? (before.askedAtMs ?? before.atMs) : 0;
  return { kind: "reading", account, atMs, usage, askedAtMs };
}

export interface Cache {
  get(rung: string, account: string): Entry | undefined;
  put(rung: string, entry: Entry): Promise<void>;
}

/** It has one entry a rung, so a change of account replaces the old one's. */
export function openCache(path: string, onProblem: (message: string) => void): Cache {
  const file = lenientFile(path, 2, Entry, onProblem);
  return {
    get(rung, account) {
      const entry = file.get(rung);
      return entry?.account === account ? entry : undefined;
    },
    async put(rung, entry) {
      // Another process may have saved a later answer while this one waited.
      await file.change(rung, (saved) =>
        saved && saved.atMs > entry.atMs && saved.atMs <= Date.now() ? saved : entry,
      );
    },
  };
}
