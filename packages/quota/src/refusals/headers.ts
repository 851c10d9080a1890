// What a response's headers say about the limits, on successes as on refusals.
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "@pi-thrift/core";
import { parseWait, WINDOWS, windowEnd } from "./reset-times.ts";

/** With names in lower case. */
export type HeaderMap = Record<string, string>;

export interface Limit {
  unit: "requests" | "tokens";
  windowMs: number;
  limit: number;
  /** Whether it comes back continuously, rather than when a use or a window expires. */
  refills: boolean;
}

export interface LimitReading extends Limit {
  used: number;
  /** When everything used so far has come back. */
  resetAtMs: number;
}

interface Family {
  unit: Limit["unit"];
  windowMs: number | undefined;
  limit?: string;
  remaining?: string;
  reset?: string;
}

const NAME =
  /^(?:x-)?rate-?limit(bysize)?-(limit|remaining|reset)(?:-(requests|req|tokens))?(?:-([a-z]+))?$/;
const USUAL_WINDOWS = [MINUTE_MS, HOUR_MS, DAY_MS];
/** No service allows fewer tokens a minute than one prompt takes, so a lower limit is a second's. */
const LEAST_MINUTE_TOKENS = 2500;
/** Clocks and rounding can put a reset this far beyond its window. */
const SLACK_MS = 5 * SECOND_MS;

/** A reset time is on the server's clock. Ours is finer, so it is used unless the two disagree. */
function resetClock({ date = "" }: HeaderMap, now: number): number {
  const serverNow = Date.parse(date);
  return Math.abs(serverNow - now) > SLACK_MS ? serverNow : now;
}

function families(headers: HeaderMap): Family[] {
  const found = new Map<string, Family>();
  for (const [name, value] of Object.entries(headers)) {
    const [, bySize, field, counted, window] = NAME.exec(name) ?? [];
    if (!field || (window && !WINDOWS.has(window))) continue;
    const unit = bySize || counted === "tokens" ? "tokens" : "requests";
    const key = `${unit} ${window}`;
    found.set(key, {
      ...found.get(key),
      unit,
      windowMs: WINDOWS.get(window ?? ""),
      [field]: value,
    });
  }
  // OVHcloud describes one limit twice: with its reset, and with its window.
  for (const [key, bare] of found) {
    const named = [...found.values()].find(
      (each) => each.windowMs && each.unit === bare.unit && each.limit === bare.limit,
    );
    if (bare.windowMs || !named) continue;
    named.reset ??= bare.reset;
    named.remaining ??= bare.remaining;
    found.delete(key);
  }
  return [...found.values()];
}

/** Groq's `requests` is a day's and OpenAI's a minute's. The pace of the refill tells which. */
function refillWindow(fullInMs: number, usedShare: number): number | undefined {
  const distance = (windowMs: number): number =>
    Math.abs(Math.log(fullInMs / usedShare / windowMs));
  if (fullInMs === 0 || usedShare === 0) return undefined;
  return USUAL_WINDOWS.toSorted((a, b) => distance(a) - distance(b))[0];
}

function read(family: Family, clockMs: number, now: number): LimitReading[] {
  const { unit, reset } = family;
  const limit = Number.parseInt(family.limit ?? "", 10);
  const remaining = Number.parseInt(family.remaining ?? "", 10);
  if (!Number.isSafeInteger(limit) || limit < 0 || Number.isNaN(remaining)) return [];
  const used = Math.min(limit, Math.max(0, limit - remaining));
  const resetInMs = parseWait(reset, clockMs);
  // Counters that start again on the clock give whole seconds or a time. Buckets give fractions.
  const refills = /^\d{1,8}(\.\d|[a-z])/.test(reset ?? "");
  const implied = refills
    ? refillWindow(resetInMs ?? 0, used / limit)
    : [...WINDOWS.values()].find((ms) => ms >= Math.max(MINUTE_MS, (resetInMs ?? 0) - SLACK_MS));
  const perSecond =
    unit === "tokens" && limit < LEAST_MINUTE_TOKENS && (resetInMs ?? 0) <= SLACK_MS;
  const usual = perSecond ? SECOND_MS : (implied ?? (unit === "tokens" ? MINUTE_MS : undefined));
  const windowMs = family.windowMs ?? usual;
  if (!windowMs) return [];
  const resetAtMs = resetInMs === undefined ? windowEnd(windowMs, now) : now + resetInMs;
  return [{ unit, windowMs, limit, refills, used, resetAtMs }];
}

export function readLimits(headers: HeaderMap, now: number): LimitReading[] {
  return families(headers).flatMap((family) => read(family, resetClock(headers, now), now));
}

/** The wait that `Retry-After` asks for, in seconds or as a date. */
export function retryAfterMs(headers: HeaderMap, now: number): number | undefined {
  // A date is on the server's clock, which may not be ours.
  return parseWait(headers["retry-after"], Date.parse(headers.date ?? "") || now);
}

/** The waits that headers ask for. A bucket's reset is the time until it is full, which is no wait. */
export function headerWaits(headers: HeaderMap, now: number): (number | undefined)[] {
  const spent = families(headers).filter(
    ({ reset = "", remaining }) => remaining === "0" && /^\d+$/.test(reset),
  );
  return [
    retryAfterMs(headers, now),
    parseWait(`${headers["retry-after-ms"]}ms`, now),
    ...spent.map(({ reset }) => parseWait(reset, resetClock(headers, now))),
  ];
}
