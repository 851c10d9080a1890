// Enters what came of a request in the ledger: the counts that the service gave, and any refusal.

import { DAY_MS, MINUTE_MS } from "@pi-thrift/core";
import type { NamedLimit } from "../refusals/figures.ts";
import type { Limit, LimitReading } from "../refusals/headers.ts";
import type { Refusal } from "../refusals/refusal.ts";
import { includesOutput, learnCeilings } from "./ceilings.ts";
import { cooldownAfter } from "./cooldown.ts";
import {
  accountsOf,
  chargeOf,
  type Demand,
  findMeter,
  openAccount,
  type Ticket,
  wideKey,
} from "./ledger.ts";
import { amend, clear, newMeter, openBy, raise, spend, usedOf } from "./meter.ts";
import type { Account, Ledger, Meter } from "./schema.ts";

export interface RequestOutcome {
  /** From the response's headers, and when those arrived. */
  readings: LimitReading[];
  readAtMs: number;
  /** With neither this nor `answered`, the request was cancelled. It still counts. */
  refusal?: Refusal;
  answered?: boolean;
  /** The input as the service counted it. */
  inputTokens?: number;
}

const LEAST_LIMIT_TOKENS = 1000;

type Sends = Account["sends"];

/** The account's meter for a limit that the service has just named. A new one starts from `sends`. */
function meterFor(account: Account, limit: Limit, sends: Sends, now: number): Meter {
  const known = findMeter(account.meters, limit);
  // A body names a limit without saying that it refills, so that is never unlearned.
  if (known && (known.refills || !limit.refills)) {
    return Object.assign(known, { limit: limit.limit, source: "learned", confirmedAtMs: now });
  }
  const meter = newMeter(limit, "learned", now);
  clear(meter, 0);
  for (const send of sends) spend(meter, limit.unit === "tokens" ? send.tokens : 1, send.atMs);
  account.meters = [...account.meters.filter((each) => each !== known), meter];
  return meter;
}

/** A window of over a day is believed only from a refusal, and its cooldown then does the work. */
function isCredible(
  { unit, windowMs, limit }: Limit,
  ticket: Ticket,
  outcome: RequestOutcome,
): boolean {
  const outdone =
    outcome.answered && unit === "tokens" && windowMs >= MINUTE_MS && limit < ticket.inputTokens;
  return limit > 0 && windowMs <= DAY_MS && !outdone;
}

function takeReadings(
  account: Account,
  own: Account,
  ticket: Ticket,
  outcome: RequestOutcome,
): void {
  const { readAtMs } = outcome;
  const others = own.sends.filter(
    ({ id, doneAtMs = Number.POSITIVE_INFINITY }) => id !== ticket.id && doneAtMs > ticket.atMs,
  );
  // With other requests under way the service may not have seen them all, so its count can only
  // raise ours.
  const alone =
    account === own && others.length === 0 && own.sends.some(({ id }) => id === ticket.id);
  for (const reading of outcome.readings.filter((each) => isCredible(each, ticket, outcome))) {
    const isNew = !findMeter(account.meters, reading);
    const meter = meterFor(account, reading, [], readAtMs);
    if (alone && outcome.answered && reading.unit === "tokens") {
      const before = Math.max(0, usedOf(meter, readAtMs) - chargeOf(ticket, "tokens"));
      if (includesOutput(reading.used - before, ticket)) own.countsOutput = true;
    }
    if (alone) clear(meter, readAtMs);
    if (!meter.refills) meter.resetAtMs = reading.resetAtMs;
    raise(meter, reading.used, reading.resetAtMs, readAtMs);
    for (const { tokens } of isNew ? others : []) {
      spend(meter, reading.unit === "tokens" ? tokens : 1, readAtMs);
    }
  }
}

function takeLimit(
  meter: Meter,
  named: NamedLimit,
  untilMs: number | undefined,
  now: number,
): void {
  raise(meter, Math.min(named.used ?? 0, meter.limit), now + meter.windowMs, now);
  if (meter.refills || untilMs === undefined) return;
  if (meter.windowMs >= DAY_MS) {
    meter.uses = [];
    meter.resetAtMs = untilMs;
  }
  raise(meter, meter.limit, Math.min(untilMs, now + meter.windowMs), now);
}

function takeRefusal(
  ledger: Ledger,
  account: Account,
  ticket: Ticket,
  refusal: Refusal,
  now: number,
): void {
  const own = openAccount(ledger, ticket.model, now);
  learnCeilings(own, ticket, refusal, now);
  const cooldown = cooldownAfter(refusal, account.cooldown, ticket.atMs, now);
  if (cooldown) account.cooldown = cooldown;
  for (const named of refusal.limits?.filter(({ windowMs }) => windowMs <= DAY_MS) ?? []) {
    takeLimit(meterFor(account, named, own.sends, now), named, cooldown?.untilMs, now);
  }
  if (cooldown?.source !== "stated" || refusal.kind !== "rate-limit") return;
  // Our own count must not stretch a stated wait. A day's count is another matter.
  for (const meter of accountsOf(ledger, ticket.model).flatMap(({ meters }) => meters)) {
    if (meter.windowMs < DAY_MS) openBy(meter, chargeOf(ticket, meter.unit), cooldown.untilMs);
  }
}

/** A failed request counts as a request. Its tokens come back only if it was turned away unread. */
function tokenCorrection(ticket: Ticket, { refusal, inputTokens }: RequestOutcome): number {
  const unread = refusal && ["rate-limit", "daily-quota", "too-large"].includes(refusal.kind);
  if (unread) return -chargeOf(ticket, "tokens");
  return inputTokens ? inputTokens - ticket.inputTokens : 0;
}

export function record(ledger: Ledger, ticket: Ticket, outcome: RequestOutcome, now: number): void {
  const { refusal } = outcome;
  const own = openAccount(ledger, ticket.model, now);
  if (outcome.answered) own.hasAnswered = true;
  const correction = tokenCorrection(ticket, outcome);
  const send = own.sends.find(({ id }) => id === ticket.id);
  if (send) Object.assign(send, { doneAtMs: now, tokens: send.tokens + correction });
  for (const account of accountsOf(ledger, ticket.model)) {
    for (const meter of account.meters) {
      if (meter.unit === "tokens") amend(meter, correction, ticket.atMs);
    }
    // An answer says nothing about a refusal that came after its request was sent.
    const outdated = outcome.answered && (account.cooldown?.atMs ?? now) < ticket.atMs;
    if (outdated) delete account.cooldown;
  }
  const bound = refusal?.wide ? openAccount(ledger, wideKey(ticket.model), now) : own;
  const counted = { ...ticket, inputTokens: outcome.inputTokens || ticket.inputTokens };
  // A dead key or an empty account binds the provider, but the counts that come with it are still the model's.
  takeReadings(
    refusal?.kind === "auth" || refusal?.kind === "no-credit" ? own : bound,
    own,
    counted,
    outcome,
  );
  if (refusal) takeRefusal(ledger, bound, ticket, refusal, now);
}

/** For a request that was not reserved: enters only what it shows of how large one may be. */
export function recordLimits(
  ledger: Ledger,
  demand: Demand,
  readings: Limit[],
  refusal: Refusal | undefined,
  now: number,
): void {
  const own = openAccount(ledger, demand.model, now);
  for (const named of [...readings, ...(refusal?.limits ?? [])]) {
    const perMinute = named.unit === "tokens" && named.windowMs === MINUTE_MS;
    if (perMinute && named.limit >= LEAST_LIMIT_TOKENS) meterFor(own, named, own.sends, now);
  }
  if (refusal) learnCeilings(own, demand, refusal, now);
  else own.hasAnswered = true;
}
