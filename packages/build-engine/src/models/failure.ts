// What a build does about a failed request. Reading the refusal is quota's job.
import type { AssistantMessage } from "@mariozechner/pi-ai";
import { type PoolEnding, poolErrorOf, SECOND_MS } from "@pi-thrift/core";
import { whatPiDoes } from "@pi-thrift/extension-kit/pi/errors";
import { deadline } from "@pi-thrift/quota/ledger/cooldown";
import type { RefusalKind } from "@pi-thrift/quota/refusals/kinds";
import { type ErrorResponse, type Refusal, readRefusal } from "@pi-thrift/quota/refusals/refusal";
import { backoffMs } from "@pi-thrift/quota/waits/backoff";

export interface Failure {
  action: "wait" | "retry" | "shrink" | "stop";
  why: string;
  /** Missing where a pool has dealt with its members' refusals. */
  refusal?: Refusal;
  readyAtMs?: number;
  /** The waterfall has found the model's plan spent, and knows what follows. */
  planSpent?: boolean;
  reply?: AssistantMessage;
}

const ACTIONS: Record<RefusalKind | Exclude<PoolEnding, "invalid">, Failure["action"]> = {
  "rate-limit": "wait",
  "daily-quota": "wait",
  overloaded: "wait",
  network: "wait",
  silence: "wait",
  outage: "wait",
  "model-glitch": "retry",
  "empty-reply": "retry",
  "only-thinking": "retry",
  repetition: "retry",
  "repeated-call": "retry",
  "cut-off-call": "retry",
  "reply-too-long": "retry",
  "input-dropped": "shrink",
  interrupted: "retry",
  "too-large": "shrink",
  "context-overflow": "shrink",
  auth: "stop",
  "no-credit": "stop",
  "model-gone": "stop",
  "bad-request": "stop",
  redirect: "stop",
  unservable: "stop",
  paused: "stop",
  broken: "stop",
};

export const SILENCE: Failure = { action: ACTIONS.silence, why: "It stayed silent." };

/** `response` is whatever was seen of it. With no body, the reply's own words are read. */
export function failureOf(reply: AssistantMessage, response: ErrorResponse = {}): Failure {
  const why = reply.errorMessage ?? "";
  const { ending, tooLarge, readyAtMs } = poolErrorOf(reply) ?? {};
  if (ending && ending !== "invalid")
    return { action: tooLarge ? "shrink" : ACTIONS[ending], why, readyAtMs };
  const refusal = readRefusal({ body: why, ...response }, Date.now());
  // The reader blames the service for whatever it cannot explain. But a missing login never
  // reached one, and a pool words its error so that Pi stops when the request is at fault.
  const blamesService = refusal.kind === "overloaded" || refusal.kind === "network";
  const unproven = ending || (response.status ?? refusal.status) === undefined;
  if (blamesService && unproven && whatPiDoes(reply) === "stop") return { action: "stop", why };
  return { action: ACTIONS[refusal.kind], why, refusal };
}

/** `repeats` counts the failures in a row before this one. */
export function retryAt({ refusal, readyAtMs = 0 }: Failure, repeats: number, now: number): number {
  if (readyAtMs > now) return readyAtMs;
  const backedOff = now + backoffMs({ firstMs: SECOND_MS }, repeats);
  // A pool can afford to guess a minute, since it has other members to go on with.
  if (!refusal || (refusal.kind !== "daily-quota" && !refusal.retryAfterMs)) return backedOff;
  return Math.max(backedOff, deadline(refusal, repeats, now).untilMs);
}

export function smallerBudget(tokens: number, { refusal }: Failure): number {
  return Math.min(tokens / 2, refusal?.limitTokens ?? tokens);
}
