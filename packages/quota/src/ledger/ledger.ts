// Asks the ledger when a model can take a request, and reserves one. Nothing here does I/O.
import { type Allowance, MINUTE_MS, modelRef } from "@pi-thrift/core";
import type { Limit } from "../refusals/headers.ts";
import { CAUSES } from "../refusals/kinds.ts";
import { WINDOWS } from "../refusals/reset-times.ts";
import { newMeter, opensAt, spend } from "./meter.ts";
import type { Account, Cooldown, Ledger, Meter } from "./schema.ts";

const MAX_SENDS = 48;

export interface Demand {
  /** "provider/id". */
  model: string;
  inputTokens: number;
  /** The request's `max_tokens`. */
  outputTokens: number;
  /** Whether `max_tokens` counts against the model's token limits. */
  countsOutput: boolean;
  hasImages?: boolean;
}

export interface Ticket extends Demand {
  id: number;
  atMs: number;
}

/** What keeps a model from taking a request. */
export interface Hold {
  untilMs: number;
  cause: string;
  /** Set where the service gave no time, and `untilMs` is only when we try again. */
  guessed?: boolean;
}

export function wideKey(model: string): string {
  return `${modelRef(model).provider}/*`;
}

/** The model's own account and its provider's, where they exist. */
export function accountsOf(ledger: Ledger, model: string): Account[] {
  return [ledger.accounts[model], ledger.accounts[wideKey(model)]].filter((each) => !!each);
}

export function openAccount(ledger: Ledger, key: string, now: number): Account {
  const account = ledger.accounts[key] ?? { touchedAtMs: now, meters: [], sends: [], ceilings: {} };
  account.touchedAtMs = Math.max(account.touchedAtMs, now);
  ledger.accounts[key] = account;
  return account;
}

export function findMeter(meters: Meter[], { unit, windowMs }: Limit): Meter | undefined {
  return meters.find((meter) => meter.unit === unit && meter.windowMs === windowMs);
}

export function chargeOf(demand: Demand, unit: Meter["unit"]): number {
  if (unit === "requests") return 1;
  return demand.inputTokens + (demand.countsOutput ? demand.outputTokens : 0);
}

/** Such as "requests a minute". */
export function describeLimit({ unit, windowMs }: Limit): string {
  const window = [...WINDOWS].find(([, ms]) => ms === windowMs)?.[0];
  if (!window) return `${unit} in ${windowMs / 1000} s`;
  return `${unit} ${window === "hour" ? "an" : "a"} ${window}`;
}

/** The hold that ends last, if there is one. `heeds` chooses among the cooldowns. */
export function holdOn(
  ledger: Ledger,
  demand: Demand,
  now: number,
  heeds: (cooldown: Cooldown) => boolean = () => true,
): Hold | undefined {
  let hold: Hold | undefined;
  for (const { cooldown, meters } of accountsOf(ledger, demand.model)) {
    if (cooldown && heeds(cooldown) && cooldown.untilMs > (hold?.untilMs ?? now)) {
      hold = { untilMs: cooldown.untilMs, cause: CAUSES[cooldown.kind] };
      if (cooldown.source === "guess") hold.guessed = true;
    }
    for (const meter of meters) {
      const untilMs = opensAt(meter, chargeOf(demand, meter.unit), now);
      if (untilMs <= (hold?.untilMs ?? now)) continue;
      hold = { untilMs, cause: `${describeLimit(meter)} used up` };
    }
  }
  return hold;
}

export function limitsOf(allowance: Allowance): Limit[] {
  const { windowMs, refills = false } = allowance;
  return (["requests", "tokens"] as const)
    .map((unit) => ({ unit, windowMs, limit: allowance[unit] ?? 0, refills }))
    .filter(({ limit }) => limit > 0);
}

/** Counts a request that is about to be sent. The caller has checked `holdOn`. */
export function reserve(
  ledger: Ledger,
  demand: Demand,
  allowances: Allowance[],
  now: number,
): Ticket {
  const { model } = demand;
  const limits = allowances.flatMap((each) =>
    limitsOf(each).map((it) => [each.scope, it] as const),
  );
  for (const [scope, limit] of limits) {
    const { meters } = openAccount(ledger, scope === "model" ? model : wideKey(model), now);
    const meter = findMeter(meters, limit);
    // What the service says of itself outranks its documents.
    if (!meter) meters.push(newMeter(limit, "documented", now));
    else if (meter.source === "documented") {
      Object.assign(meter, { limit: limit.limit, confirmedAtMs: now });
    }
  }
  const ticket = { ...demand, id: ++ledger.lastId, atMs: now };
  const own = openAccount(ledger, model, now);
  const send = { id: ticket.id, atMs: now, tokens: chargeOf(demand, "tokens") };
  own.sends = [...own.sends.slice(1 - MAX_SENDS), send];
  for (const { meters } of accountsOf(ledger, model)) {
    for (const meter of meters) spend(meter, chargeOf(demand, meter.unit), now);
  }
  return ticket;
}

/** The most tokens that one request may be charged: a limit for a minute or more is also a ceiling. */
export function tokenLimitOf(ledger: Ledger, model: string): number | undefined {
  const limits = accountsOf(ledger, model)
    .flatMap(({ meters }) => meters)
    .filter(({ unit, windowMs }) => unit === "tokens" && windowMs >= MINUTE_MS)
    .map(({ limit }) => limit);
  return limits.length > 0 ? Math.min(...limits) : undefined;
}
