// Answers one request: tries members in turn, waits when none is ready, and says how it ended.
import type { AssistantMessage } from "@mariozechner/pi-ai";
import { modelRef } from "@pi-thrift/core";
import { formatDuration } from "@pi-thrift/extension-kit";
import { record } from "@pi-thrift/quota/ledger/record";
import { CAUSES } from "@pi-thrift/quota/refusals/kinds";
import { calibrate } from "@pi-thrift/quota/size/calibration";
import { billingAdvice } from "../consent/prices.ts";
import type { Consent } from "../consent/rules.ts";
import { learnQuirk } from "../state/ledger-notes.ts";
import { availabilityOf, type Candidate } from "./availability.ts";
import type { RoutingDeps } from "./deps.ts";
import { describeObstacle, describeRefusal } from "./describe.ts";
import { cutOff, interrupted, notReady, type RoutingFailure, ranOut, rejected } from "./endings.ts";
import { failoverAction, forLedger, isOversized } from "./failover.ts";
import { chargeFor, hasPaidFallback, worthWaitingFor } from "./paying.ts";
import { type RoutingRequest, requirementsOf } from "./requirements.ts";
import { type Skipped, soonest, soonestUntried } from "./schedule.ts";
import { type MemberSelection, type RequestState, selectMember } from "./select.ts";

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

/** A shorter wait is not worth a line of the report. */
const NOTICEABLE_MS = 500;
/** Their cooldowns end, but the cause stays until the user does something. */
const LASTING_CAUSES = [CAUSES.auth, CAUSES["no-credit"], CAUSES["model-gone"]];

interface Progress extends RequestState {
  steps: ReportStep[];
  /** The members that the steps name already. */
  noted: Set<string>;
  waitLeftMs: number;
  /** Under "limits-only", the error to show if the member that is being refitted cannot go on. */
  fallback?: RoutingFailure;
}

function adviceOn(skipped: Skipped[], consent: Consent): string | undefined {
  const providers = skipped
    .filter((each) => each.kind === "skip" && each.billing === "unanswered")
    .map(({ model }) => modelRef(model).provider);
  return billingAdvice(providers, consent);
}

function waitingHelps(skipped: Skipped[]): boolean {
  return skipped.some(({ kind, cause }) => kind === "wait" && !LASTING_CAUSES.includes(cause));
}

function noteSkipped({ consent, steps, noted }: Progress, skipped: Skipped[], now: number): void {
  // That a paid member is held back is no news.
  const fresh = skipped.filter(
    (each) => !noted.has(each.model) && (each.kind !== "skip" || each.billing !== "allowed"),
  );
  for (const each of fresh) {
    noted.add(each.model);
    const text = `${each.model} skipped: ${describeObstacle(each, now)}`;
    steps.push({ kind: "skip", model: each.model, cause: each.cause, text });
  }
  const text = adviceOn(fresh, consent);
  if (text) steps.push({ kind: "skip", model: "", cause: "billing", text });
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
async function attempt(
  state: Progress,
  { member, candidate, ticket }: MemberSelection & { kind: "send" },
  deps: RoutingDeps,
): Promise<RoutingResult | undefined> {
  const { model } = member;
  const sent = await deps.send({ member, candidate, messages: candidate.fitted ?? state.messages });
  const { message, begun, outcome } = sent;
  const { refusal } = outcome;
  const charge = candidate.paid ? chargeFor(sent) : undefined;
  if (charge) deps.spend(model, charge);
  const action = refusal && !begun ? failoverAction(refusal, candidate, state.pool) : undefined;

  const now = deps.now();
  const recorded = { ...outcome, refusal: refusal && forLedger(refusal, action) };
  const realTokens = candidate.fitted ? undefined : outcome.inputTokens;
  const counted = { model, counter: "rough" as const, countedTokens: state.needs.roughTokens };
  // Saved with the next reservation, or just after the response, so that it delays neither.
  deps.ledger.later((ledger) => {
    record(ledger, ticket, recorded, now);
    if (realTokens) calibrate(ledger, { ...counted, realTokens }, now);
    if (action?.kind === "refit" && action.quirk) learnQuirk(ledger, model, action.quirk);
  });

  if (!refusal) {
    if (!outcome.answered || !message) return { kind: "cancelled", message };
    return message.stopReason === "length" && deservesMoreRoom(state, candidate, deps)
      ? cutOff(model, candidate.demand.outputTokens, message)
      : { kind: "answered", model, message };
  }
  const cause = CAUSES[refusal.kind];
  const text = `${model} ${begun ? "failed part-way" : "failed"}: ${describeRefusal(refusal)}`;
  state.steps.push({ kind: "failure", model, cause, text });
  if (!action && refusal.kind !== "bad-request") return interrupted(model, refusal, message);
  if (!action || action.kind === "stop") return rejected(model, refusal, message);

  const misfit = action.kind === "refit";
  const stated = !misfit && refusal.retryAfterMs !== undefined;
  const again = !state.tries.has(model) && (misfit || stated);
  state.tries.set(model, { again, stated, cause, misfit, tooLarge: isOversized(refusal) });
  if (misfit) state.fits.delete(model);
  // After a refit, a skip is news.
  if (misfit && again) state.noted.delete(model);
  else state.noted.add(model);
  const pinned = misfit && state.pool.failover === "limits-only";
  state.fallback = pinned ? rejected(model, refusal, message) : undefined;
  return undefined;
}

async function waitFor(
  { steps }: Progress,
  { untilMs, model, cause }: Skipped & { kind: "wait" },
  deps: RoutingDeps,
): Promise<void> {
  const startMs = deps.now();
  await deps.wait(untilMs, model);
  const waitedMs = deps.now() - startMs;
  const text = `waited ${formatDuration(waitedMs)} for ${model}`;
  if (waitedMs >= NOTICEABLE_MS) steps.push({ kind: "wait", model, cause, text });
}

/** Waits for a free member, or lets the paid ones be tried. An ending tells the caller to wait. */
async function waitOrPay(
  state: Progress,
  skipped: Skipped[],
  deps: RoutingDeps,
): Promise<RoutingFailure | undefined> {
  const [{ name, unattended }, now] = [state, deps.now()];
  const stated = (model: string): boolean => state.tries.get(model)?.stated === true;
  const next = worthWaitingFor(skipped, state.waitLeftMs, now, stated);
  if (!next) state.paying = true;
  else if (unattended) {
    return { ...notReady(name, { kind: "wait", skipped }, now), readyAtMs: next.untilMs };
  } else {
    state.waitLeftMs -= Math.max(0, next.untilMs - now);
    if (next.tried) state.tries.delete(next.model);
    await waitFor(state, next, deps);
  }
  return undefined;
}

/** Waits for the first member that can be waited for. False if the wait has run out. */
async function waitForMember(
  state: Progress,
  skipped: Skipped[],
  deps: RoutingDeps,
): Promise<boolean> {
  const now = deps.now();
  let next = soonestUntried(skipped);
  if (next && next.untilMs - now <= state.waitLeftMs) {
    state.waitLeftMs -= Math.max(0, next.untilMs - now);
  } else {
    next = soonest(skipped);
    // A member that is back sooner than that has had its attempts.
    if (!next || next.untilMs - now <= state.waitLeftMs) return false;
    if (!(await deps.offerToWait(next.untilMs, next.model, next.cause))) return false;
    // The user has asked for the response afresh.
    for (const [model, { misfit }] of state.tries) {
      if (!misfit) state.tries.delete(model);
    }
    state.waitLeftMs = state.pool.waitSeconds * 1000;
    state.paying = false;
  }
  await waitFor(state, next, deps);
  return true;
}

/** Adds what happens to `steps`. Throws if the ledger cannot be read or saved. */
export async function respond(
  request: RoutingRequest,
  deps: RoutingDeps,
  steps: ReportStep[],
): Promise<RoutingResult> {
  const { name, pool, consent, unattended } = request;
  const state: Progress = {
    ...request,
    needs: requirementsOf(request),
    lookup: deps.lookup,
    shaping: deps.shaping,
    fits: new Map(),
    tries: new Map(),
    steps,
    noted: new Set(),
    waitLeftMs: pool.waitSeconds * 1000 - (unattended?.waitedMs ?? 0),
  };
  for (;;) {
    const { fallback } = state;
    const members = pool.members.filter(({ model }) => !fallback || model === fallback.model);
    const asked = fallback ? { ...pool, members, schedule: "priority" as const } : pool;
    const selection = await selectMember({ ...state, pool: asked }, deps);
    if (!selection) return { kind: "cancelled" };
    const { kind, skipped } = selection;
    noteSkipped(state, skipped, deps.now());
    if (selection.kind === "send") {
      const result = await attempt(state, selection, deps);
      if (result) return result;
    } else if (!state.paying && hasPaidFallback(selection)) {
      const ending = await waitOrPay(state, skipped, deps);
      if (ending) return ending;
    } else if (kind !== "wait" || unattended || !(await waitForMember(state, skipped, deps))) {
      if (deps.cancelled()) return { kind: "cancelled" };
      if (fallback) return fallback;
      const stuck = { ...selection, advice: adviceOn(skipped, consent) };
      if (!unattended || kind !== "wait") return ranOut(name, stuck, deps.now());
      if (waitingHelps(skipped)) return notReady(name, stuck, deps.now());
      return ranOut(name, { ...stuck, kind: "none" }, deps.now());
    }
  }
}
