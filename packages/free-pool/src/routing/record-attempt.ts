// What the pool takes from an attempt once it is over.
import type { AssistantMessage } from "@mariozechner/pi-ai";
import { type RequestOutcome, record } from "@pi-thrift/quota/ledger/record";
import { calibrate } from "@pi-thrift/quota/size/calibration";
import { learnQuirk } from "../state/ledger-notes.ts";
import { availabilityOf, type Candidate } from "./availability.ts";
import type { RoutingDeps } from "./deps.ts";
import { cutOff, type RoutingFailure } from "./endings.ts";
import { type FailoverAction, forLedger } from "./failover.ts";
import { requirementsOf } from "./requirements.ts";
import type { MemberSelection, RequestState } from "./select.ts";

/** Saved with the next reservation, or just after the response, so that it delays neither. */
export function recordAttempt(
  deps: RoutingDeps,
  { needs }: RequestState,
  { ticket, candidate }: MemberSelection & { kind: "send" },
  outcome: RequestOutcome,
  action: FailoverAction | undefined,
): void {
  const now = deps.now();
  const refusal = outcome.refusal && action ? forLedger(outcome.refusal, action) : outcome.refusal;
  const realTokens = candidate.fitted ? undefined : outcome.inputTokens;
  const counted = { model: ticket.model, countedTokens: needs.roughTokens };
  const quirk = action?.kind === "refit" ? action.quirk : undefined;
  deps.ledger.later((ledger) => {
    record(ledger, ticket, { ...outcome, refusal }, now);
    if (realTokens) calibrate(ledger, { ...counted, counter: "rough", realTokens }, now);
    if (quirk) learnQuirk(ledger, ticket.model, quirk);
  });
}

/** A reply that our own `max_tokens` cut short is asked for again, if any member has more room. */
export function cutOffByClamp(
  deps: RoutingDeps,
  state: RequestState,
  { demand, room }: Candidate,
  message: AssistantMessage,
): RoutingFailure | undefined {
  const cutOffAt = demand.outputTokens;
  const clamped = cutOffAt < Math.min(room.outputTokens, state.needs.mostOutputTokens);
  if (message.stopReason !== "length" || !clamped || !state.retried) return undefined;
  const needs = requirementsOf({ ...state, cutOffAt });
  const larger = { ...state, needs, paying: true, fits: undefined };
  const [ledger, now] = [deps.ledger.read(), deps.now()];
  const roomier = state.pool.members.some(
    (each) => availabilityOf(each, larger, ledger, now).kind !== "skip",
  );
  return roomier ? cutOff(demand.model, cutOffAt, message) : undefined;
}
