// When a pool turns to the members that the user has allowed to charge, and what they then cost.
import { SECOND_MS } from "@pi-thrift/core";
import type { Pool } from "../settings.ts";
import type { Attempt, Charge } from "./deps.ts";
import { type MemberChoice, type Skipped, soonest } from "./schedule.ts";

/** Whether a paid member is being held back that could take the request, now or later. */
export function hasPaidFallback({ kind, skipped }: MemberChoice): boolean {
  const stuck = kind === "wait" || kind === "none";
  return stuck && skipped.some((each) => each.kind === "skip" && each.billing === "allowed");
}

/**
 * The free member to wait for rather than pay, if one is back in time. One that has had its attempts
 * counts only if it `stated` its wait, and then for a second at least, so that the wait does run out.
 */
export function worthWaitingFor(
  skipped: Skipped[],
  waitLeftMs: number,
  now: number,
  stated: (model: string) => boolean = () => false,
): (Skipped & { kind: "wait" }) | undefined {
  const next = soonest(
    skipped.flatMap((each) => {
      if (each.kind !== "wait") return [];
      if (!each.tried) return each;
      return stated(each.model)
        ? { ...each, untilMs: Math.max(each.untilMs, now + SECOND_MS) }
        : [];
    }),
  );
  return next && next.untilMs - now <= waitLeftMs ? next : undefined;
}

/** Whether a new request would go past the free members, given the choice among them alone. */
export function wouldPay({ waitSeconds }: Pool, free: MemberChoice, now: number): boolean {
  return hasPaidFallback(free) && !worthWaitingFor(free.skipped, waitSeconds * SECOND_MS, now);
}

/** What an attempt at a paid member cost. A request that was turned away costs nothing. */
export function chargeFor({ message, begun, outcome: { refusal } }: Attempt): Charge | undefined {
  const cost = message?.usage.cost;
  if (cost && cost.total > 0) return { usd: cost.total };
  const taken = begun || !refusal || refusal.kind === "silence" || refusal.kind === "empty-reply";
  return taken && !cost?.totalFromProvider ? { usd: undefined } : undefined;
}
