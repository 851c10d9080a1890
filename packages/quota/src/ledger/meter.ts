// The arithmetic of one limit. Uses that slide out of a window are safe however a service counts,
// so that is assumed until the service shows that it refills, or says when it resets.

import { DAY_MS, SECOND_MS } from "@pi-thrift/core";
import type { Limit } from "../refusals/headers.ts";
import type { Meter } from "./schema.ts";

/** The service counts a request a little after we do. */
const TRANSIT_MS = SECOND_MS;
const MAX_USES = 256;

export function newMeter(limit: Limit, source: Meter["source"], now: number): Meter {
  const { unit, windowMs } = limit;
  const shared = { unit, windowMs, limit: limit.limit, source, confirmedAtMs: now };
  return limit.refills
    ? { ...shared, refills: true, fullAtMs: now }
    : { ...shared, refills: false, uses: [] };
}

function refillMs(meter: Meter, amount: number): number {
  return (amount * meter.windowMs) / meter.limit;
}

export function usedOf(meter: Meter, now: number): number {
  if (meter.refills) return Math.max(0, meter.fullAtMs - now) / refillMs(meter, 1);
  return meter.uses.reduce((sum, [untilMs, amount]) => sum + (untilMs > now ? amount : 0), 0);
}

/** When `amount` more will pass; `now` if it does already. More than the limit waits for all of it. */
export function opensAt(meter: Meter, amount: number, now: number): number {
  const room = Math.max(0, meter.limit - amount);
  if (meter.refills) return Math.max(now, Math.ceil(meter.fullAtMs - refillMs(meter, room)));
  let excess = usedOf(meter, now) - room;
  let atMs = now;
  for (const [untilMs, size] of meter.uses) {
    if (excess <= 0) break;
    if (untilMs <= now) continue;
    excess -= size;
    atMs = untilMs;
  }
  return atMs;
}

function expiryOf(meter: Meter & { refills: false }, now: number): number {
  const { resetAtMs, windowMs } = meter;
  const sliding = now + windowMs + TRANSIT_MS;
  if (resetAtMs === undefined) return sliding;
  // A day ends at the same hour tomorrow. A shorter window may start with its first request.
  const days = windowMs === DAY_MS ? Math.max(0, Math.floor((now - resetAtMs) / DAY_MS) + 1) : 0;
  const nextMs = resetAtMs + days * DAY_MS;
  // Resets are rounded up to a second, so a request just before one may count in the next window.
  return now < nextMs - SECOND_MS - TRANSIT_MS ? nextMs : sliding;
}

function hold(meter: Meter & { refills: false }, untilMs: number, amount: number): void {
  const { uses } = meter;
  const before = uses.findLastIndex(([each]) => each <= untilMs);
  const same = uses[before];
  if (same?.[0] === untilMs) same[1] += amount;
  else uses.splice(before + 1, 0, [untilMs, amount]);
  const [first, second] = uses;
  if (uses.length > MAX_USES && first && second)
    uses.splice(0, 2, [second[0], first[1] + second[1]]);
}

export function spend(meter: Meter, amount: number, now: number): void {
  if (amount <= 0) return;
  if (meter.refills) {
    const fromMs = meter.fullAtMs > now ? meter.fullAtMs : now + TRANSIT_MS;
    meter.fullAtMs = fromMs + refillMs(meter, amount);
  } else hold(meter, expiryOf(meter, now), amount);
}

/** Corrects what was spent at `atMs`, by a positive or negative amount. */
export function amend(meter: Meter, change: number, atMs: number): void {
  if (meter.refills) {
    meter.fullAtMs += refillMs(meter, change);
    return;
  }
  const untilMs = expiryOf(meter, atMs);
  const use = meter.uses.find(([each]) => each === untilMs);
  if (use) use[1] = Math.max(0, use[1] + change);
}

export function clear(meter: Meter, now: number): void {
  if (meter.refills) meter.fullAtMs = now;
  else meter.uses = [];
}

/** Raises the count at `now` to at least `used`. What is added to a window counts until `untilMs`. */
export function raise(meter: Meter, used: number, untilMs: number, now: number): void {
  const shortfall = used - usedOf(meter, now);
  if (shortfall <= 0) return;
  if (meter.refills) meter.fullAtMs = now + refillMs(meter, used);
  else hold(meter, untilMs, shortfall);
}

/** Makes `amount` pass by `atMs`, where the service has said that it will. */
export function openBy(meter: Meter, amount: number, atMs: number): void {
  const opensAtMs = opensAt(meter, amount, atMs);
  if (meter.refills) meter.fullAtMs -= opensAtMs - atMs;
  else {
    let excess = usedOf(meter, atMs) + amount - meter.limit;
    let freed = 0;
    for (const use of meter.uses) {
      const part = use[0] > atMs ? Math.max(0, Math.min(use[1], excess)) : 0;
      use[1] -= part;
      excess -= part;
      freed += part;
    }
    if (freed > 0) hold(meter, atMs, freed);
  }
}
