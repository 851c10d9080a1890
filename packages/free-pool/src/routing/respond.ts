// Answers one request: tries members in turn, waits when none is ready, and says how it ended.
import type { AssistantMessage, Message } from "@mariozechner/pi-ai";
import { modelRef } from "@pi-thrift/core/models";
import { formatDuration } from "@pi-thrift/extension-kit/format";
import { CAUSES } from "@pi-thrift/quota/refusals/kinds";
import type { Refusal } from "@pi-thrift/quota/refusals/refusal";
import type { Consent } from "../consent/terms.ts";
import { billingAdvice } from "../consent/words.ts";
import type { Pool } from "../settings.ts";
import { describeObstacle, describeRefusal } from "../words.ts";
import { type Ending, interrupted, notReady, ranOut, rejected } from "./endings.ts";
import { measure, type Wishes } from "./need.ts";
import { chargeFor, hasReserve, worthWaitingFor } from "./paying.ts";
import { type Passed, soonest } from "./schedule.ts";
import { cutOffByClamp, settle } from "./settle.ts";
import { type Response, type Turn, takeTurn } from "./turn.ts";
import { type Verdict, verdictOn } from "./verdict.ts";
import type { World } from "./world.ts";

export interface Request extends Wishes {
  name: string;
  pool: Pool;
  messages: Message[];
  sessionId?: string;
  consent: Consent;
  /** Whether the caller does its own waiting, with no user there. */
  unattended?: boolean;
  /** How long such a caller has waited already. */
  waitedMs?: number;
}

export type Result =
  | { kind: "answered"; model: string; message: AssistantMessage }
  | { kind: "cancelled"; message?: AssistantMessage }
  | Ending;

export interface Step {
  kind: "skip" | "failure" | "wait";
  model: string;
  cause: string;
  text: string;
}

/** A shorter wait is not worth a line of the report. */
const NOTICEABLE_MS = 500;
/** Their cooldowns end, but the cause stays until the user does something. */
const LASTING_CAUSES = [CAUSES.auth, CAUSES["no-credit"], CAUSES["model-gone"]];

interface Progress {
  response: Response;
  wishes: Wishes;
  steps: Step[];
  /** The members that the steps name already. */
  noted: Set<string>;
  patienceMs: number;
  /** Under "limits-only", the error to show if the member that is being refitted cannot go on. */
  fallback?: Ending;
}

function adviceOn(passed: Passed[], consent: Consent): string | undefined {
  const providers = passed
    .filter((each) => each.kind === "skip" && each.billing === "unanswered")
    .map(({ model }) => modelRef(model).provider);
  return billingAdvice(providers, consent);
}

function waitingHelps(passed: Passed[]): boolean {
  return passed.some(({ kind, cause }) => kind === "wait" && !LASTING_CAUSES.includes(cause));
}

function notePassed({ response, steps, noted }: Progress, passed: Passed[], now: number): void {
  // That a paid member is held back is no news.
  const fresh = passed.filter(
    (each) => !noted.has(each.model) && (each.kind !== "skip" || each.billing !== "allowed"),
  );
  for (const each of fresh) {
    noted.add(each.model);
    const text = `${each.model} skipped: ${describeObstacle(each, now)}`;
    steps.push({ kind: "skip", model: each.model, cause: each.cause, text });
  }
  const text = adviceOn(fresh, response.consent);
  if (text) steps.push({ kind: "skip", model: "", cause: "billing", text });
}

function noteRefusal(progress: Progress, model: string, refusal: Refusal, verdict: Verdict): void {
  const { tries, fits } = progress.response;
  const misfit = verdict.kind === "refit";
  const stated = verdict.kind === "next" && verdict.stated;
  const again = !tries.has(model) && (misfit || stated);
  const tooLong = refusal.kind === "too-large" || refusal.kind === "context-overflow";
  tries.set(model, { again, stated, cause: CAUSES[refusal.kind], misfit, tooLong });
  if (misfit) fits.delete(model);
  // After a refit, a skip is news.
  if (misfit && again) progress.noted.delete(model);
  else progress.noted.add(model);
}

/** Undefined when the response goes on. */
async function attempt(
  progress: Progress,
  turn: Turn & { kind: "send" },
  world: World,
): Promise<Result | undefined> {
  const { response, steps } = progress;
  const { member, offer } = turn;
  const { model } = member;
  const sent = await world.send({ member, offer, messages: offer.fitted ?? response.messages });
  const { message, begun, outcome } = sent;
  const { refusal } = outcome;
  const charge = offer.paid ? chargeFor(sent) : undefined;
  if (charge) world.spend(model, charge);
  const verdict = refusal && !begun ? verdictOn(refusal, offer, response.pool) : undefined;
  settle(world, response, turn, outcome, verdict);
  if (!refusal) {
    if (!outcome.answered || !message) return { kind: "cancelled", message };
    const cutOff = cutOffByClamp(world, response, progress.wishes, offer, message);
    return cutOff ?? { kind: "answered", model, message };
  }
  steps.push({
    kind: "failure",
    model,
    cause: CAUSES[refusal.kind],
    text: `${model} ${begun ? "failed part-way" : "failed"}: ${describeRefusal(refusal)}`,
  });
  if (!verdict && refusal.kind !== "bad-request") return interrupted(model, refusal, message);
  if (!verdict || verdict.kind === "stop") return rejected(model, refusal, message);
  noteRefusal(progress, model, refusal, verdict);
  const pinned = verdict.kind === "refit" && response.pool.failover === "limits-only";
  progress.fallback = pinned ? rejected(model, refusal, message) : undefined;
  return undefined;
}

async function waitFor(
  { steps }: Progress,
  { untilMs, model, cause }: Passed & { kind: "wait" },
  world: World,
): Promise<void> {
  const startMs = world.now();
  await world.wait(untilMs, model);
  const waitedMs = world.now() - startMs;
  const text = `waited ${formatDuration(waitedMs)} for ${model}`;
  if (waitedMs >= NOTICEABLE_MS) steps.push({ kind: "wait", model, cause, text });
}

/** Waits for a free member, or lets the paid ones be tried. An ending tells the caller to wait. */
async function waitOrPay(
  progress: Progress,
  { name, pool, unattended, waitedMs = 0 }: Request,
  passed: Passed[],
  world: World,
): Promise<Ending | undefined> {
  const [{ response }, now] = [progress, world.now()];
  const patienceMs = unattended ? pool.waitSeconds * 1000 - waitedMs : progress.patienceMs;
  const stated = (model: string): boolean => response.tries.get(model)?.stated === true;
  const next = worthWaitingFor(passed, patienceMs, now, stated);
  if (!next) response.paying = true;
  else if (unattended) {
    return { ...notReady(name, { kind: "wait", passed }, now), readyAtMs: next.untilMs };
  } else {
    progress.patienceMs -= Math.max(0, next.untilMs - now);
    if (next.tried) response.tries.delete(next.model);
    await waitFor(progress, next, world);
  }
  return undefined;
}

/** Waits for the first member that can be waited for. False if the wait has run out. */
async function waitForMember(progress: Progress, passed: Passed[], world: World): Promise<boolean> {
  const now = world.now();
  let next = soonest(passed.filter((each) => each.kind === "wait" && !each.tried));
  if (next && next.untilMs - now <= progress.patienceMs) {
    progress.patienceMs -= Math.max(0, next.untilMs - now);
  } else {
    next = soonest(passed);
    // A member that is back sooner than that has had its attempts.
    if (!next || next.untilMs - now <= progress.patienceMs) return false;
    if (!(await world.offerToWait(next.untilMs, next.model, next.cause))) return false;
    // The user has asked for the response afresh.
    for (const [model, { misfit }] of progress.response.tries) {
      if (!misfit) progress.response.tries.delete(model);
    }
    progress.patienceMs = progress.response.pool.waitSeconds * 1000;
    progress.response.paying = false;
  }
  await waitFor(progress, next, world);
  return true;
}

/** Adds what happens to `steps`. Throws if the ledger cannot be read or saved. */
export async function respond(request: Request, world: World, steps: Step[]): Promise<Result> {
  const {
    name,
    pool,
    messages,
    sessionId,
    consent,
    unattended,
    waitedMs: _waited,
    ...wishes
  } = request;
  const { lookup, shaping } = world;
  const need = measure(messages, wishes);
  const response: Response = {
    name,
    pool,
    messages,
    sessionId,
    need,
    lookup,
    consent,
    shaping,
    fits: new Map(),
    tries: new Map(),
  };
  const patienceMs = unattended ? 0 : pool.waitSeconds * 1000;
  const progress: Progress = { response, wishes, steps, noted: new Set(), patienceMs };
  for (;;) {
    const { fallback } = progress;
    const members = pool.members.filter(({ model }) => !fallback || model === fallback.model);
    const asked = fallback ? { ...pool, members, schedule: "priority" as const } : pool;
    const turn = await takeTurn({ ...response, pool: asked }, world);
    if (!turn) return { kind: "cancelled" };
    notePassed(progress, turn.passed, world.now());
    if (turn.kind === "send") {
      const result = await attempt(progress, turn, world);
      if (result) return result;
    } else if (!response.paying && hasReserve(turn)) {
      const ending = await waitOrPay(progress, request, turn.passed, world);
      if (ending) return ending;
    } else if (turn.kind !== "wait" || !(await waitForMember(progress, turn.passed, world))) {
      if (world.cancelled()) return { kind: "cancelled" };
      if (fallback) return fallback;
      const stuck = { ...turn, advice: adviceOn(turn.passed, consent) };
      if (!unattended || turn.kind !== "wait") return ranOut(name, stuck, world.now());
      if (waitingHelps(turn.passed)) return notReady(name, stuck, world.now());
      return ranOut(name, { ...stuck, kind: "none" }, world.now());
    }
  }
}
