// What the pool takes from an attempt once it is over.

import type { AssistantMessage } from "@mariozechner/pi-ai";
import { type Outcome, record } from "@pi-thrift/quota/ledger/record";
import { calibrate } from "@pi-thrift/quota/size/calibration";
import { learnQuirk } from "../state/ledger-notes.ts";
import { cutOff, type Ending } from "./endings.ts";
import { measure, type Wishes } from "./need.ts";
import { type Offer, standingOf } from "./standing.ts";
import type { Response, Turn } from "./turn.ts";
import { forLedger, type Verdict } from "./verdict.ts";
import type { World } from "./world.ts";

/** Saved with the next reservation, or just after the response, so that it delays neither. */
export function settle(
  world: World,
  { need }: Response,
  { ticket, offer }: Turn & { kind: "send" },
  outcome: Outcome,
  verdict: Verdict | undefined,
): void {
  const now = world.now();
  const refusal =
    outcome.refusal && verdict ? forLedger(outcome.refusal, verdict) : outcome.refusal;
  const realTokens = offer.fitted ? undefined : outcome.inputTokens;
  const quirk = verdict?.kind === "refit" ? verdict.quirk : undefined;
  world.ledger.later((ledger) => {
    record(ledger, ticket, { ...outcome, refusal }, now);
    const { model } = ticket;
    if (realTokens)
      calibrate(
        ledger,
        { model, counter: "rough", countedTokens: need.roughTokens, realTokens },
        now,
      );
    if (quirk) learnQuirk(ledger, model, quirk);
  });
}

/** A reply that our own `max_tokens` cut short is asked for again, if any member has more room. */
export function cutOffByClamp(
  world: World,
  { pool, messages, lookup, consent, shaping, need }: Response,
  wishes: Wishes,
  { demand, room }: Offer,
  message: AssistantMessage,
): Ending | undefined {
  const cutOffAt = demand.outputTokens;
  const clamped = cutOffAt < Math.min(room.outputTokens, need.mostOutputTokens);
  if (message.stopReason !== "length" || !clamped || !wishes.retried) return undefined;
  const larger = measure(messages, { ...wishes, cutOffAt });
  const situation = { need: larger, lookup, consent, paying: true, shaping };
  const [ledger, now] = [world.ledger.read(), world.now()];
  const roomier = pool.members.some(
    (each) => standingOf(each, situation, ledger, now).kind !== "skip",
  );
  return roomier ? cutOff(demand.model, cutOffAt, message) : undefined;
}
