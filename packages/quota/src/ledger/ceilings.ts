// Learns from a refusal how large a request a model accepts.

import { DAY_MS, HOUR_MS } from "@pi-thrift/core";
import type { Refusal } from "../refusals/refusal.ts";
import type { Demand } from "./ledger.ts";
import type { Account } from "./schema.ts";

/** How far to come down when the service gives no figure to go by. */
const STEP_DOWN = 0.75;
const MARGIN = 0.95;
const LEAST_GUESS_TOKENS = 3000;

type Side = keyof Account["ceilings"];

/** Whether a count of the request is nearer to its input and `max_tokens` than to its input. */
export function includesOutput(counted: number, { inputTokens, outputTokens }: Demand): boolean {
  return outputTokens > inputTokens / 10 && counted > inputTokens + outputTokens * 0.8;
}

/** A bare 413 is about bytes, and for a screenshot or a small request is no guide to tokens. */
export function saysNothingOfSize(demand: Demand, { kind, limitTokens }: Refusal): boolean {
  if (kind !== "too-large" || limitTokens !== undefined) return false;
  return demand.hasImages === true || demand.inputTokens * STEP_DOWN < LEAST_GUESS_TOKENS;
}

/** The most tokens that the model is known or guessed to take. */
export function ceilingOf(account: Account | undefined, side: Side): number | undefined {
  const known = [account?.ceilings[side], account?.guesses?.[side]].filter((each) => !!each);
  return known.length > 0 ? Math.min(...known.map(({ tokens }) => tokens)) : undefined;
}

export function learnCeilings(
  account: Account,
  demand: Demand,
  refusal: Refusal,
  now: number,
): void {
  const { kind, limitTokens, requestedTokens = 0, limits = [] } = refusal;
  const { inputTokens, outputTokens } = demand;
  // A request that was paced outside a pool was not measured.
  if (inputTokens === 0) return;
  // Plans change, so a ceiling is forgotten in time: a guess soon, and a stated one after a day.
  const state = (side: Side, tokens: number): void => {
    account.ceilings[side] = { tokens, untilMs: now + DAY_MS };
    delete account.guesses?.[side];
  };
  const guess = (side: Side, tokens: number): void => {
    const least = Math.floor(Math.min(tokens, account.guesses?.[side]?.tokens ?? tokens));
    account.guesses = { ...account.guesses, [side]: { tokens: least, untilMs: now + HOUR_MS } };
  };
  const metered = limits.some(({ unit }) => unit === "tokens");
  const withOutput = includesOutput(requestedTokens, demand);
  if (metered && withOutput) account.countsOutput = true;
  if (refusal.outputTokens && refusal.outputTokens < outputTokens) {
    state("output", refusal.outputTokens);
    return;
  }
  if (kind !== "too-large" && kind !== "context-overflow") return;
  if (saysNothingOfSize(demand, refusal)) return;
  const sharesRoom = kind === "context-overflow" || withOutput || (metered && demand.countsOutput);
  const sent = inputTokens + (sharesRoom ? outputTokens : 0);
  if (limitTokens === undefined) {
    if (sharesRoom && outputTokens > inputTokens / 4) guess("total", sent * STEP_DOWN);
    else guess("input", inputTokens * STEP_DOWN);
    return;
  }
  // A limit for the minute is kept as a meter, which later headers keep up to date.
  if (!metered) state(sharesRoom ? "total" : "input", limitTokens);
  if (sent > limitTokens) return;
  // By our count the request was within the limit, so the service counts more than we do.
  const share =
    requestedTokens > limitTokens ? (limitTokens / requestedTokens) * MARGIN : STEP_DOWN;
  guess(sharesRoom ? "total" : "input", sent * share);
}
