// What to do after a member has refused, before any output.
import type { Refusal } from "@pi-thrift/quota/refusals/refusal";
import type { Pool } from "../settings.ts";
import type { Candidate } from "./availability.ts";
import { type Quirk, quirkIn } from "./quirks.ts";

type FailoverAction =
  /** The member may take the request in another form. */
  | { kind: "refit"; quirk?: Quirk }
  | { kind: "next" }
  /** The user sees the member's own error. */
  | { kind: "stop" };

export function isOversized({ kind }: Refusal): boolean {
  return kind === "too-large" || kind === "context-overflow";
}

export function failoverAction(
  refusal: Refusal,
  { demand, quirks }: Candidate,
  pool: Pool,
): FailoverAction {
  const { kind, status, outputTokens = Number.POSITIVE_INFINITY } = refusal;
  if (isOversized(refusal) || outputTokens < demand.outputTokens) return { kind: "refit" };
  const quirk = quirkIn(refusal);
  if (quirk && !quirks.has(quirk)) return { kind: "refit", quirk };
  const invalid = kind === "bad-request" && !refusal.vague;
  const handsOff =
    pool.failover === "limits-only" ? status === 429 || kind === "silence" : !invalid;
  return { kind: handsOff ? "next" : "stop" };
}

/**
 * The refusal as the ledger should have it. A cooldown would send Pi's retry to the next member,
 * which is a handoff, so a fault that the pool does not hand off on gets none.
 */
export function forLedger(refusal: Refusal, action?: FailoverAction): Refusal {
  const limited = refusal.kind === "rate-limit" || refusal.kind === "daily-quota";
  const blameless = action?.kind === "refit" ? action.quirk : action?.kind === "stop" && !limited;
  return blameless ? { ...refusal, kind: "bad-request", wide: false } : refusal;
}
