// Enters a service's own count of the day's requests, which other programs have spent from too.
import { DAY_MS } from "@pi-thrift/core";
import { nextMidnight } from "../refusals/reset-times.ts";
import { findMeter, openAccount } from "./ledger.ts";
import { newMeter, raise, usedOf } from "./meter.ts";
import type { Ledger } from "./schema.ts";

export interface DailyUse {
  used: number;
  limit: number;
  /** The time zone at whose midnight the count starts again. */
  dayEndsIn: string;
}

/** Our own count stands where it is the higher: the service may not have seen the latest requests. */
export function recordDailyUse(ledger: Ledger, provider: string, use: DailyUse, now: number): void {
  const account = openAccount(ledger, `${provider}/*`, now);
  const limit = { unit: "requests", windowMs: DAY_MS, limit: use.limit, refills: false } as const;
  const resetAtMs = nextMidnight(now, use.dayEndsIn);
  const known = findMeter(account.meters, limit);
  // A count that slides over 24 hours may hold yesterday's requests.
  const isToday = known && !known.refills && known.resetAtMs !== undefined;
  const meter = { ...newMeter(limit, "learned", now), resetAtMs };
  raise(meter, Math.max(use.used, isToday ? usedOf(known, now) : 0), resetAtMs, now);
  account.meters = [...account.meters.filter((each) => each !== known), meter];
  const grew = known && use.limit > known.limit;
  if (grew && account.cooldown?.kind === "daily-quota") delete account.cooldown;
}
