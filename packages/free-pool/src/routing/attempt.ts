// One try at a member: sends the request, records what came of it, and decides what follows.
import type { AssistantMessage } from "@mariozechner/pi-ai";
import { saysNothingOfSize } from "@pi-thrift/quota/ledger/ceilings";
import type { Ticket } from "@pi-thrift/quota/ledger/ledger";
import { record } from "@pi-thrift/quota/ledger/record";
import { CAUSES } from "@pi-thrift/quota/refusals/kinds";
import type { Refusal } from "@pi-thrift/quota/refusals/refusal";
import { calibrate } from "@pi-thrift/quota/size/calibration";
import { learnQuirk } from "../state/ledger-notes.ts";
import { availabilityOf, type Candidate } from "./availability.ts";
import type { RoutingDeps } from "./deps.ts";
import { describeRefusal } from "./describe.ts";
import { cutOff, interrupted, type RoutingFailure, rejected } from "./endings.ts";
import { failoverAction, forLedger, isOversized } from "./failover.ts";
import { chargeFor } from "./paying.ts";
import { requirementsOf } from "./requirements.ts";
import type { MemberSelection, RequestState } from "./select.ts";

export type RoutingResult =
  | { kind: "answered"; model: string; message: AssistantMessage }
  | { kind: "cancelled"; message?: AssistantMessage }
  | RoutingFailure;

export interface ReportStep {
  kind: "skip" | "failure" | "wait";
  model: string;
  cause: string;
  text: string;
}

export interface Progress extends RequestState {
  steps: ReportStep[];
  /** The members that the steps name already. */
  noted: Set<string>;
  waitLeftMs: number;
  /** Under "limits-only", the error to show if the member that is being refitted cannot go on. */
  fallback?: RoutingFailure;
  /** A member that refused and named no fault. The next member shows whose fault it was. */
  doubted?: { ticket: Ticket; refusal: Refusal; ending: RoutingFailure };
  /** Whether the user has asked to go on trying a member that gives no time. */
  keepsTrying?: boolean;
}

/** A reply that our own `max_tokens` cut short is asked for again, if any member has more room. */
function deservesMoreRoom(
  state: Progress,
  { demand, room }: Candidate,
  deps: RoutingDeps,
): boolean {
  const cutOffAt = demand.outputTokens;
  const clamped = cutOffAt < Math.min(room.outputTokens, state.needs.mostOutputTokens);
  if (!clamped || !state.retried) return false;
  const needs = requirementsOf({ ...state, cutOffAt });
  const larger = { ...state, needs, paying: true, fits: undefined };
  const [ledger, now] = [deps.ledger.read(), deps.now()];
  return state.pool.members.some(
    (each) => availabilityOf(each, larger, ledger, now).kind !== "skip",
  );
}

/** Undefined when the response goes on. */
export async function attempt(
  state: Progress,
  { member, candidate, ticket }: MemberSelection & { kind: "send" },
  deps: RoutingDeps,
): Promise<RoutingResult | undefined> {
  const { model } = member;
  const { messages: history } = state;
  const sent = await deps.send({
    member,
    candidate,
    messages: candidate.fitted ?? history,
    history,
  });
  const { message, begun } = sent;
  const cramped = message?.stopReason === "length" && deservesMoreRoom(state, candidate, deps);
  // Thinking that our own `max_tokens` cut short is not the member's fault.
  const excused = cramped && sent.outcome.refusal?.kind === "only-thinking";
  const outcome = excused ? { ...sent.outcome, refusal: undefined, answered: true } : sent.outcome;
  // Once output has begun, the request was not at fault.
  const { refusal: said } = outcome;
  const refusal = begun && said?.vague ? { ...said, kind: "overloaded" as const } : said;
  const charge = candidate.paid ? chargeFor(sent) : undefined;
  if (charge) deps.spend(model, charge);
  const action = refusal && !begun ? failoverAction(refusal, candidate, state.pool) : undefined;

  const { doubted } = state;
  const now = deps.now();
  const recorded = { ...outcome, refusal: refusal && forLedger(refusal, action) };
  const realTokens = candidate.fitted ? undefined : outcome.inputTokens;
  const counted = { model, counter: "rough" as const, countedTokens: state.needs.roughTokens };
  // Saved with the next reservation, or just after the response, so that it delays neither.
  deps.ledger.later((ledger) => {
    record(ledger, ticket, recorded, now);
    if (realTokens) calibrate(ledger, { ...counted, realTokens }, now);
    if (action?.kind === "refit" && action.quirk) learnQuirk(ledger, model, action.quirk, now);
    if (doubted && outcome.answered) {
      const refusal = { kind: "overloaded" as const, status: doubted.refusal.status };
      record(ledger, doubted.ticket, { readings: [], readAtMs: now, refusal }, now);
    }
  });

  if (!refusal) {
    if (!outcome.answered || !message) return { kind: "cancelled", message };
    return cramped
      ? cutOff(model, candidate.demand.outputTokens, message)
      : { kind: "answered", model, message };
  }
  const cause = CAUSES[refusal.kind];
  const text = `${model} ${begun ? "failed part-way" : "failed"}: ${describeRefusal(refusal)}`;
  state.steps.push({ kind: "failure", model, cause, text });
  if (!action && refusal.kind !== "bad-request") return interrupted(model, refusal, message);
  const vague = action?.kind === "next" && refusal.vague === true;
  if (!action || action.kind === "stop" || (vague && doubted))
    return rejected(model, refusal, message);
  if (vague) state.doubted = { ticket, refusal, ending: rejected(model, refusal, message) };

  const misfit = action.kind === "refit" || vague;
  const stated = !misfit && refusal.retryAfterMs !== undefined;
  const refits = action.kind === "refit" && !saysNothingOfSize(candidate.demand, refusal);
  const again = !state.tries.has(model) && (refits || stated);
  state.tries.set(model, { again, stated, cause, misfit, tooLarge: isOversized(refusal) });
  if (misfit) state.fits.delete(model);
  // After a refit, a skip is news.
  if (misfit && again) state.noted.delete(model);
  else state.noted.add(model);
  const pinned = misfit && state.pool.failover === "limits-only";
  state.fallback = pinned ? rejected(model, refusal, message) : undefined;
  return undefined;
}
