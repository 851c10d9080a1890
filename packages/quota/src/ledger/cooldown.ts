// How long a refusal lasts: as long as the service says, and otherwise by our own guess.

import { DAY_MS, HOUR_MS, MINUTE_MS } from "@pi-thrift/core";
import type { RefusalKind } from "../refusals/kinds.ts";
import type { Refusal } from "../refusals/refusal.ts";
import { nextMidnight } from "../refusals/reset-times.ts";
import { backoffMs, LONGEST_BACKOFF_MS } from "../waits/backoff.ts";
import type { Cooldown } from "./schema.ts";

const GUESS = { firstMs: 61_000, growth: 1.5 };
const DAILY_GUESS_MS = HOUR_MS;
/** Services enforce limits of a month or a year unevenly, so such a wait is tested this often. */
const LONG_WAIT_RETRY_MS = 3 * HOUR_MS;
export const LONGEST_COOLDOWN_MS = DAY_MS + HOUR_MS;
/** A refusal this long after the last one ended is a new event. */
const FORGET_MS = 15 * MINUTE_MS;

/** These are about one request; the next may be fine. */
const NO_COOLDOWN = new Set<RefusalKind>(["too-large", "context-overflow", "bad-request"]);

/** One lost reply says little of the next. The rest need only outlast Pi's pause before a retry. */
const ONE_OFFS = new Set<RefusalKind>(["only-thinking", "repetition", "cut-off-call"]);
const ONE_OFF_GUESS = { firstMs: 15_000, growth: 2 };

type Deadline = Pick<Cooldown, "untilMs" | "source">;

function dailyDeadline(refusal: Refusal, again: boolean, now: number): Deadline {
  const { retryAfterMs, dayEndsIn, limits = [], readings = [] } = refusal;
  // Gemini has advised under a minute for a spent day. A short wait is believed when it comes with
  // a count, or once from a service whose day we do not know.
  const counted =
    limits.some(({ refills }) => refills) ||
    readings.some(({ windowMs, used, limit }) => windowMs >= DAY_MS && used >= limit);
  const believed = counted || (!dayEndsIn && !again);
  if (retryAfterMs !== undefined && (believed || retryAfterMs > 2 * MINUTE_MS)) {
    return { untilMs: now + retryAfterMs, source: "stated" };
  }
  if (dayEndsIn) return { untilMs: nextMidnight(now, dayEndsIn), source: "documented" };
  return { untilMs: now + DAILY_GUESS_MS, source: "guess" };
}

export function deadline(refusal: Refusal, repeats: number, now: number): Deadline {
  const { kind, retryAfterMs } = refusal;
  if ((retryAfterMs ?? 0) > LONGEST_COOLDOWN_MS) {
    return { untilMs: now + LONG_WAIT_RETRY_MS, source: "guess" };
  }
  if (kind === "daily-quota") return dailyDeadline(refusal, repeats > 0, now);
  // No short wait brings back a model that has no quota at all.
  const useless = kind === "model-gone" && (retryAfterMs ?? 0) < LONGEST_BACKOFF_MS;
  if (retryAfterMs !== undefined && !useless) {
    return { untilMs: now + retryAfterMs, source: "stated" };
  }
  const guessMs =
    (refusal.windowMs ?? 0) >= HOUR_MS
      ? LONGEST_BACKOFF_MS
      : backoffMs(ONE_OFFS.has(kind) ? ONE_OFF_GUESS : GUESS, repeats);
  return { untilMs: now + guessMs, source: "guess" };
}

/** The cooldown after a refusal of a request sent at `sentAtMs`, given the one before. */
export function cooldownAfter(
  refusal: Refusal,
  last: Cooldown | undefined,
  sentAtMs: number,
  now: number,
): Cooldown | undefined {
  const { kind, status } = refusal;
  if (NO_COOLDOWN.has(kind)) return undefined;
  const recent = last && now < last.untilMs + FORGET_MS ? last : undefined;
  // Requests that were under way together met one refusal, not several.
  const together = recent !== undefined && recent.untilMs > sentAtMs;
  const alike = recent?.kind === kind || recent?.source === "guess";
  const repeats = recent && alike ? recent.repeats + (together ? 0 : 1) : 0;
  const next = { kind, status, atMs: now, repeats, ...deadline(refusal, repeats, now) };
  const keepsLast =
    together &&
    recent.untilMs > next.untilMs &&
    (recent.source !== "guess" || next.source === "guess");
  return keepsLast ? recent : next;
}
