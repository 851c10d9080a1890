// How much a model can take in one request, by what the ledger has learned, and how much output to
// ask it for.
import type { Api, Model } from "@mariozechner/pi-ai";
import { modelName } from "@pi-thrift/core";
import { ceilingOf } from "../ledger/ceilings.ts";
import { tokenLimitOf } from "../ledger/ledger.ts";
import { type Ledger, SIDES } from "../ledger/schema.ts";
import { outputCharge } from "../services/index.ts";
import { lowest } from "./budget.ts";

const UNLIMITED = Number.POSITIVE_INFINITY;
/** Up to this much output may fill the window. Beyond it, space is left for a miscounted input. */
const AMPLE_OUTPUT_TOKENS = 16_384;
/** The share of a token limit that an ordinary request sets aside for its output. */
const SPARING_SHARE = 1 / 4;

export interface OutputNeed {
  leastOutputTokens: number;
  mostOutputTokens: number;
  /** Whether to ask for less output than there is room for, where asking is what costs. */
  sparing: boolean;
}

export interface Room {
  inputTokens: number;
  outputTokens: number;
  /** For input and output together. */
  windowTokens: number;
  countsOutput: boolean;
  /** The token limit that `max_tokens` counts against: as learned, or else on the free plan. */
  limitTokens: number;
  /** Stands in for that limit until an unknown service has answered once. */
  presumedTokens: number;
}

/** `budget` is the user's, from context shaping. */
export function roomOf(ledger: Ledger, model: Model<Api>, need: OutputNeed, budget?: number): Room {
  const name = modelName(model);
  const account = ledger.accounts[name];
  const [input, output, total] = SIDES.map((side) => ceilingOf(account, side));
  const documented = outputCharge(model);
  // A budget hints at a tight limit, so an unknown service that has one is asked for little at first.
  const countsOutput = account?.countsOutput ?? documented?.countsOutput ?? budget !== undefined;
  const learned = tokenLimitOf(ledger, name);
  const limit = countsOutput ? (learned ?? documented?.limitTokens) : UNLIMITED;
  const windowTokens = lowest(model.contextWindow || undefined, total);
  // A paid plan's limit is higher than the free one, so only a learned limit turns input away.
  const beside = lowest(windowTokens, countsOutput ? learned : undefined) - need.leastOutputTokens;
  return {
    inputTokens: Math.max(0, lowest(beside, learned, input)),
    outputTokens: lowest(model.maxTokens || AMPLE_OUTPUT_TOKENS, output),
    windowTokens,
    countsOutput,
    limitTokens: limit ?? UNLIMITED,
    presumedTokens: limit === undefined && !account?.hasAnswered ? lowest(budget) : UNLIMITED,
  };
}

/** The `max_tokens` for an input that fits the room. */
export function outputFor(room: Room, inputTokens: number, need: OutputNeed): number {
  const left = room.windowTokens - inputTokens;
  const inWindow = Math.max(left - inputTokens, Math.min(left, AMPLE_OUTPUT_TOKENS));
  // Groq charges max_tokens against the minute's budget, so an unclamped request never fits, and
  // one that asks for all that is left makes the next wait a whole minute.
  const limit = Math.min(room.limitTokens, room.presumedTokens);
  const inLimit = Math.min(limit - inputTokens, need.sparing ? limit * SPARING_SHARE : UNLIMITED);
  const fitting = Math.max(need.leastOutputTokens, Math.min(inWindow, inLimit));
  return Math.floor(Math.min(fitting, room.outputTokens, need.mostOutputTokens));
}
