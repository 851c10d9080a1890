// Whether a refusal means that a plan is spent, and until when.
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@pi-thrift/core";
import type { Refusal } from "@pi-thrift/quota/refusals/refusal";
import type { Rung } from "../rungs/rung.ts";
import type { Mark } from "../usage/marks.ts";
import { isFull, type WindowFigures } from "../usage/usage.ts";

/** A rate limit that lasts this long is a plan's window, whatever the service calls it. */
const LONG_WAIT_MS = 5 * MINUTE_MS;
/** No plan's window is longer, and a bar is worth testing again by then. */
const LONGEST_MS = 32 * DAY_MS;

export type Verdict = Pick<Mark, "kind" | "untilMs" | "guessed">;

export function isLimit({ kind }: Refusal): boolean {
  return kind === "rate-limit" || kind === "daily-quota" || kind === "no-credit";
}

/** `windows` are the plan's figures at the time of the refusal, as far as they are known. */
export function verdictOn(
  refusal: Refusal,
  windows: WindowFigures[],
  { barred, shortestResetMs = 1 }: Rung,
  now: number,
): Verdict | undefined {
  if (!isLimit(refusal)) return undefined;
  const { kind, retryAfterMs = 0 } = refusal;
  const full = windows.filter((each) => isFull(each) && (each.resetAtMs ?? Infinity) > now);
  if (full.length === 0) {
    if (kind === "no-credit" && barred) return { kind: "barred", untilMs: now + LONGEST_MS };
    if (kind === "rate-limit" && retryAfterMs < LONG_WAIT_MS) return undefined;
  }
  const read = Math.max(0, ...full.map(({ resetAtMs }) => resetAtMs ?? 0));
  const stated = retryAfterMs >= shortestResetMs ? now + retryAfterMs : 0;
  // A stated wait may be rounded to minutes.
  const untilMs = stated - read > MINUTE_MS ? stated : read;
  if (untilMs > 0) return { kind: "spent", untilMs: Math.min(untilMs, now + LONGEST_MS) };
  // Pi's Codex adapter says "~0 min" for a reset that is close.
  const close = refusal.retryAfterMs === 0 && /~0 min/.test(refusal.message ?? "");
  if (close) return { kind: "spent", untilMs: now + MINUTE_MS / 2 };
  return { kind: "spent", untilMs: now + HOUR_MS, guessed: true };
}
