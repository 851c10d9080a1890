// Learns from a refusal how large a request a model accepts.

import { DAY_MS, HOUR_MS } from "@pi-thrift/core";
import type { Refusal } from "../refusals/refusal.ts";
import type { Demand } from "./ledger.ts";
import type { Account } from "./schema.ts";

/** How far to come down when the service gives no figure to go by. */
const STEP_DOWN = 0.75;
const MARGIN = 0.95;

/** Whether a count of the request is nearer to its input and `max_tokens` than to its input. */
export function includesOutput(counted: number, { inputTokens, outputTokens }: Demand): boolean {
  return outputTokens > inputTokens / 10 && counted > inputTokens + outputTokens * 0.8;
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
  const lower = (side: keyof Account["ceilings"], tokens: number, forMs: number): void => {
    const least = Math.min(Math.floor(tokens), account.ceilings[side]?.tokens ?? tokens);
    account.ceilings[side] = { tokens: least, untilMs: now + forMs };
  };
  const metered = limits.some(({ unit }) => unit === "tokens");
  const withOutput = includesOutput(requestedTokens, demand);
  if (metered && withOutput) account.countsOutput = true;
  if (refusal.outputTokens && refusal.outputTokens < outputTokens) {
    lower("output", refusal.outputTokens, DAY_MS);
    return;
  }
  if (kind !== "too-large" && kind !== "context-overflow") return;
  const sharesRoom = kind === "context-overflow" || withOutput || (metered && demand.countsOutput);
  const sent = inputTokens + (sharesRoom ? outputTokens : 0);
  if (limitTokens === undefined) {
    if (sharesRoom && outputTokens > inputTokens / 4) lower("total", sent * STEP_DOWN, HOUR_MS);
    else lower("input", inputTokens * STEP_DOWN, HOUR_MS);
    return;
  }
  // A limit for the minute is kept as a meter, which later headers keep up to date.
  if (!metered) lower(sharesRoom ? "total" : "input", limitTokens, DAY_MS);
  if (sent > limitTokens) return;
  // By our count the request was within the limit, so the service counts more than we do.
  const share =
    requestedTokens > limitTokens ? (limitTokens / requestedTokens) * MARGIN : STEP_DOWN;
  lower(sharesRoom ? "total" : "input", sent * share, HOUR_MS);
}
