// The rungs that were spent when work passed them by, and when each is worth another look.
import { MINUTE_MS } from "@pi-thrift/core";
import type { RungId } from "../plans.ts";
import type { RungReport } from "../snapshot.ts";

/** For a rung whose reset is not known. */
export const RECHECK_MS = 5 * MINUTE_MS;

export interface Passed {
  rung: RungId;
  untilMs: number;
}

export function passedAmong(order: RungId[], reports: RungReport[]): Passed[] {
  return order.flatMap((rung) => {
    const report = reports.find(({ provider }) => provider === rung);
    if (report?.state !== "exhausted") return [];
    return { rung, untilMs: report.resetAt ?? Date.now() + RECHECK_MS };
  });
}
