// Keeps the ledger small, and true when the clock is set back.

import { DAY_MS, MINUTE_MS, SECOND_MS } from "@pi-thrift/core";
import { LONGEST_COOLDOWN_MS } from "./cooldown.ts";
import { type Account, type Ledger, SIDES } from "./schema.ts";

/** A limit that the service has not repeated for this long may have changed with the plan. */
const MEMORY_MS = 7 * DAY_MS;
const MAX_ACCOUNTS = 1000;

/** Moves every time in the account, so that each wait stays as long as it was. */
function shift(account: Account, byMs: number): void {
  const { meters, sends, cooldown, ceilings, guesses = {} } = account;
  account.touchedAtMs += byMs;
  for (const meter of meters) {
    meter.confirmedAtMs += byMs;
    if (meter.refills) meter.fullAtMs += byMs;
    else {
      for (const use of meter.uses) use[0] += byMs;
      if (meter.resetAtMs !== undefined) meter.resetAtMs += byMs;
    }
  }
  for (const send of sends) {
    send.atMs += byMs;
    if (send.doneAtMs !== undefined) send.doneAtMs += byMs;
  }
  for (const ceiling of [ceilings, guesses].flatMap(Object.values)) {
    if (ceiling) ceiling.untilMs += byMs;
  }
  if (!cooldown) return;
  cooldown.atMs += byMs;
  cooldown.untilMs += byMs;
}

/** Drops what has expired, and says whether the account is still worth keeping. */
function prune(account: Account, now: number): boolean {
  account.sends = account.sends.filter(({ atMs }) => atMs > now - MINUTE_MS);
  for (const meter of account.meters) {
    if (!meter.refills) meter.uses = meter.uses.filter(([untilMs]) => untilMs > now);
  }
  account.meters = account.meters.filter(
    ({ confirmedAtMs, windowMs }) => now < confirmedAtMs + MEMORY_MS && windowMs <= DAY_MS,
  );
  for (const ceilings of [account.ceilings, account.guesses ?? {}]) {
    for (const side of SIDES) if ((ceilings[side]?.untilMs ?? now) < now) delete ceilings[side];
  }
  const { cooldown } = account;
  if (cooldown) cooldown.untilMs = Math.min(cooldown.untilMs, cooldown.atMs + LONGEST_COOLDOWN_MS);
  const lastMs = Math.max(account.touchedAtMs, account.cooldown?.untilMs ?? 0);
  return account.meters.length > 0 || now < lastMs + MEMORY_MS;
}

/** Brings the ledger to `now`. */
export function advance(ledger: Ledger, now: number): void {
  const setBack = now < ledger.clockMs - SECOND_MS;
  const entries = Object.entries(ledger.accounts);
  if (entries.length > MAX_ACCOUNTS) entries.sort(([, a], [, b]) => b.touchedAtMs - a.touchedAtMs);
  for (const [rank, [key, account]] of entries.entries()) {
    if (setBack) shift(account, now - ledger.clockMs);
    if (!prune(account, now) || rank >= MAX_ACCOUNTS) delete ledger.accounts[key];
  }
  ledger.clockMs = now;
}
