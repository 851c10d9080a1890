// How much a member can take in one request, and how much output to ask it for.
import type { Api, Model } from "@mariozechner/pi-ai";
import { modelName } from "@pi-thrift/core/models";
import { tokenLimitOf } from "@pi-thrift/quota/ledger/ledger";
import type { Ledger } from "@pi-thrift/quota/ledger/schema";
import { outputCharge } from "@pi-thrift/quota/services";
import type { Need } from "./need.ts";

const UNLIMITED = Number.POSITIVE_INFINITY;
const UNCALIBRATED_MARGIN = 1.1;
const CALIBRATED_MARGIN = 1.05;
/** Up to this much output may fill the window. Beyond it, space is left for a miscounted input. */
const AMPLE_OUTPUT_TOKENS = 16_384;
/** The share of a token limit that an ordinary request sets aside for its output. */
const SPARING_SHARE = 1 / 4;

export interface Room {
  inputTokens: number;
  outputTokens: number;
  /** For input and output together. */
  windowTokens: number;
  countsOutput: boolean;
  /** The token limit that `max_tokens` counts against. */
  sharedTokens: number;
  /** The same on the service's free plan, until the service has told us this user's. */
  presumedTokens: number;
  /** Turns rough tokens into this member's, erring high. */
  scale: number;
}

/** `budget` is the user's, from context shaping. */
export function roomOf(ledger: Ledger, model: Model<Api>, need: Need, budget?: number): Room {
  const name = modelName(model);
  const account = ledger.accounts[name];
  const { input, output, total } = account?.ceilings ?? {};
  const documented = outputCharge(model);
  // A budget hints at a tight limit, so an unknown service that has one is asked for little at first.
  const countsOutput = account?.countsOutput ?? documented?.countsOutput ?? budget !== undefined;
  const hinted = account?.hasAnswered ? undefined : budget;
  const limit = tokenLimitOf(ledger, name) ?? UNLIMITED;
  const windowTokens = Math.min(model.contextWindow || UNLIMITED, total?.tokens ?? UNLIMITED);
  const sharedTokens = countsOutput ? limit : UNLIMITED;
  const beside = Math.min(windowTokens, sharedTokens) - need.leastOutputTokens;
  const presumed =
    countsOutput && limit === UNLIMITED ? (documented?.limitTokens ?? hinted) : undefined;
  return {
    inputTokens: Math.max(0, Math.min(beside, limit, input?.tokens ?? UNLIMITED)),
    outputTokens: Math.min(model.maxTokens || AMPLE_OUTPUT_TOKENS, output?.tokens ?? UNLIMITED),
    windowTokens,
    countsOutput,
    sharedTokens,
    presumedTokens: presumed ?? UNLIMITED,
    scale: account?.tokenScale ? account.tokenScale * CALIBRATED_MARGIN : UNCALIBRATED_MARGIN,
  };
}

/** The `max_tokens` for an input that fits the room. */
export function outputFor(room: Room, inputTokens: number, need: Need): number {
  const left = room.windowTokens - inputTokens;
  const inWindow = Math.max(left - inputTokens, Math.min(left, AMPLE_OUTPUT_TOKENS));
  // Groq charges max_tokens against the minute's budget, so an unclamped request never fits, and
  // one that asks for all that is left makes the next wait a whole minute.
  const limit = Math.min(room.sharedTokens, room.presumedTokens);
  const inLimit = Math.min(limit - inputTokens, need.sparing ? limit * SPARING_SHARE : UNLIMITED);
  const fitting = Math.max(need.leastOutputTokens, Math.min(inWindow, inLimit));
  return Math.floor(Math.min(fitting, room.outputTokens, need.mostOutputTokens));
}

/** A rough count of a tiny request is mostly overhead, and teaches nothing. */
export function learnScale(ledger: Ledger, model: string, rough: number, counted: number): void {
  const account = ledger.accounts[model];
  if (!account || rough < 200) return;
  account.tokenScale = Math.round(Math.min(3, Math.max(0.5, counted / rough)) * 1000) / 1000;
}
