// What to do after a member has refused, before any output.
import type { Refusal } from "@pi-thrift/quota/refusals/refusal";
import { type Quirk, quirkIn } from "../sending/quirks.ts";
import type { Pool } from "../settings.ts";
import type { Offer } from "./standing.ts";

export type Verdict =
  /** The member may take the request in another form. */
  | { kind: "refit"; quirk?: Quirk }
  /** `stated`: it said how long to wait, and so may be asked once more. */
  | { kind: "next"; stated: boolean }
  /** The user sees the member's own error. */
  | { kind: "stop" };

export function verdictOn(refusal: Refusal, { demand, quirks }: Offer, pool: Pool): Verdict {
  const { kind, status, retryAfterMs, outputTokens = Number.POSITIVE_INFINITY } = refusal;
  const oversized = kind === "too-large" || kind === "context-overflow";
  if (oversized || outputTokens < demand.outputTokens) return { kind: "refit" };
  const quirk = quirkIn(refusal);
  if (quirk && !quirks.has(quirk)) return { kind: "refit", quirk };
  const handsOff =
    pool.failover === "limits-only" ? status === 429 || kind === "silence" : kind !== "bad-request";
  return handsOff ? { kind: "next", stated: retryAfterMs !== undefined } : { kind: "stop" };
}

/**
 * The refusal as the ledger should have it. A cooldown would send Pi's retry to the next member,
 * which is a handoff, so a fault that the pool does not hand off on gets none.
 */
export function forLedger(refusal: Refusal, verdict: Verdict): Refusal {
  const limited = refusal.kind === "rate-limit" || refusal.kind === "daily-quota";
  const blameless = verdict.kind === "refit" ? verdict.quirk : verdict.kind === "stop" && !limited;
  return blameless ? { ...refusal, kind: "bad-request", wide: false } : refusal;
}
