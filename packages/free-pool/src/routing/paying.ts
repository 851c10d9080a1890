// When a pool turns to the members that the user has allowed to charge, and what they then cost.
import { SECOND_MS } from "@pi-thrift/core/time";
import type { Pool } from "../settings.ts";
import { type Choice, type Passed, soonest } from "./schedule.ts";
import type { Attempt } from "./world.ts";

/** Whether a paid member is being held back that could take the request, now or later. */
export function hasReserve({ kind, passed }: Pick<Choice, "kind" | "passed">): boolean {
  const stuck = kind === "wait" || kind === "none";
  return stuck && passed.some((each) => each.kind === "skip" && each.billing === "allowed");
}

/**
 * The free member to wait for rather than pay, if one is back in time. One that has had its attempts
 * counts only if it `stated` its wait, and then for a second at least, so that patience does run out.
 */
export function worthWaitingFor(
  passed: Passed[],
  patienceMs: number,
  now: number,
  stated: (model: string) => boolean = () => false,
): (Passed & { kind: "wait" }) | undefined {
  const next = soonest(
    passed.flatMap((each) => {
      if (each.kind !== "wait") return [];
      if (!each.tried) return each;
      return stated(each.model)
        ? { ...each, untilMs: Math.max(each.untilMs, now + SECOND_MS) }
        : [];
    }),
  );
  return next && next.untilMs - now <= patienceMs ? next : undefined;
}

/** Whether a new request would go past the free members, given the choice among them alone. */
export function wouldPay({ waitSeconds }: Pool, free: Choice, now: number): boolean {
  return hasReserve(free) && !worthWaitingFor(free.passed, waitSeconds * SECOND_MS, now);
}

export interface Charge {
  /** Undefined if the member may have billed, but reported no cost. */
  usd: number | undefined;
}

/** What an attempt at a paid member cost. A request that was turned away costs nothing. */
export function chargeFor({ message, begun, outcome: { refusal } }: Attempt): Charge | undefined {
  const cost = message?.usage.cost;
  if (cost && cost.total > 0) return { usd: cost.total };
  const taken = begun || !refusal || refusal.kind === "silence" || refusal.kind === "empty-reply";
  return taken && !cost?.totalFromProvider ? { usd: undefined } : undefined;
}
