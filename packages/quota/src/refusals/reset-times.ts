// Waits and reset times, in every form that services write them.
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "@pi-thrift/core";

/** The windows that limits are counted in, by the names that services give them. */
export const WINDOWS: ReadonlyMap<string, number> = new Map([
  ["second", SECOND_MS],
  ["minute", MINUTE_MS],
  ["hour", HOUR_MS],
  ["day", DAY_MS],
  ["month", 31 * DAY_MS],
  ["year", 366 * DAY_MS],
]);

const LONGEST_WAIT_MS = 366 * DAY_MS;
const UNIT = "milliseconds?|ms|seconds?|secs?|s|minutes?|mins?|m|hours?|hrs?|h|days?|d";
const PART = String.raw`(\d{1,12}(?:\.\d{1,18})?) ?(${UNIT})(?![a-z])`;

/** Matches "26s", "9m38.016s" and "2 minutes, 5 seconds". */
export const DURATION = `(?:${PART}(?:,? and |,? )?){1,4}`;

function unitMs(unit: string): number {
  if (/^(ms|milli)/.test(unit)) return 1;
  return [...WINDOWS].find(([name]) => name[0] === unit[0])?.[1] ?? SECOND_MS;
}

/** Rounds up, since waking early draws another refusal. The nudge absorbs binary fractions. */
function whole(ms: number): number | undefined {
  if (Number.isNaN(ms)) return undefined;
  return Math.min(LONGEST_WAIT_MS, Math.max(0, Math.ceil(ms - 1e-7)));
}

export function parseDuration(text: string): number | undefined {
  const parts = [...text.toLowerCase().matchAll(new RegExp(PART, "g"))];
  if (parts.length === 0) return undefined;
  return whole(parts.reduce((sum, [, count, unit = ""]) => sum + Number(count) * unitMs(unit), 0));
}

/** How long from `now`: given as seconds, a duration, a date, or epoch seconds or milliseconds. */
export function parseWait(value: string | undefined, now: number): number | undefined {
  const text = value?.trim().slice(0, 64) ?? "";
  if (/^\d+(\.\d+)?$/.test(text)) {
    const number = Number(text);
    if (number < 1e9) return whole(number * SECOND_MS);
    return whole((number < 1e11 ? number * SECOND_MS : number) - now);
  }
  if (/\d:\d\d/.test(text)) return whole(Date.parse(text) - now);
  return /^\d/.test(text) ? parseDuration(text) : undefined;
}

export function nextMidnight(now: number, timeZone: string): number {
  const date = new Intl.DateTimeFormat("en", { timeZone, dateStyle: "short" });
  const today = date.format(now);
  // Stepping by hours stays right on the days when the clocks change.
  let at = now - (now % HOUR_MS);
  while (date.format(at) === today) at += HOUR_MS;
  return at;
}

/** The latest that a window can end: on the UTC calendar for a day or more. */
export function windowEnd(windowMs: number, now: number): number {
  if (windowMs < DAY_MS) return now + windowMs;
  const at = new Date(now);
  const [year, month, day] = [at.getUTCFullYear(), at.getUTCMonth(), at.getUTCDate()];
  if (windowMs === DAY_MS) return Date.UTC(year, month, day + 1);
  return windowMs === WINDOWS.get("month") ? Date.UTC(year, month + 1) : Date.UTC(year + 1, 0);
}
