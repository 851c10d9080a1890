import { modelRef } from "@pi-thrift/core";
import { formatDuration } from "@pi-thrift/extension-kit";
import { CAUSES } from "@pi-thrift/quota/refusals/kinds";
import { billingAdvice } from "../consent/prices.ts";
import type { Consent } from "../consent/rules.ts";
import { attempt, type Progress, type ReportStep, type RoutingResult } from "./attempt.ts";
import type { RoutingDeps } from "./deps.ts";
import { describeObstacle } from "./describe.ts";
import { notReady, type RoutingFailure, ranOut } from "./endings.ts";
import { hasPaidFallback, worthWaitingFor } from "./paying.ts";
import { type RoutingRequest, requirementsOf } from "./requirements.ts";
import { type Skipped, soonest, soonestUntried } from "./schedule.ts";
import { selectMember } from "./select.ts";

/** A shorter wait is not worth a line of the report. */
const NOTICEABLE_MS = 500;
/** Their cooldowns end, but the cause stays until the user does something. */
const LASTING_CAUSES = [CAUSES.auth, CAUSES["no-credit"], CAUSES["model-gone"]];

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
    const goesOn = state.keepsTrying && next?.guessed && next.untilMs > now;
    if (!next || (!goesOn && next.untilMs - now <= state.waitLeftMs)) return false;
    if (!goesOn && !(await deps.offerToWait(next))) return false;
    state.keepsTrying ||= next.guessed;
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
      if (state.doubted && (kind !== "wait" || !unattended)) return state.doubted.ending;
      const stuck = { ...selection, advice: adviceOn(skipped, consent) };
      if (!unattended || kind !== "wait") return ranOut(name, stuck, deps.now());
      if (waitingHelps(skipped)) return notReady(name, stuck, deps.now());
      return ranOut(name, { ...stuck, kind: "none" }, deps.now());
    }
  }
}
