// What the pool keeps in the quota ledger, so that one write saves it with a reservation.
import { HOUR_MS, MINUTE_MS } from "@pi-thrift/core";
import type { Ledger } from "@pi-thrift/quota/ledger/schema";
import * as v from "valibot";
import { poolModel } from "../settings.ts";

/** A round-robin pool's place. */
const PoolCursor = v.object({ member: v.string(), spent: v.number(), passes: v.number() });
export type PoolCursor = v.InferOutput<typeof PoolCursor>;

const PoolNotes = v.object({ cursors: v.record(v.string(), PoolCursor) });
const ModelNotes = v.object({
  quirks: v.array(v.string()),
  untilMs: v.optional(v.record(v.string(), v.number())),
});
/** A gateway moves its models between servers. Learning a quirk again costs one request. */
const QUIRK_MEMORY_MS = 6 * HOUR_MS;

function cursorsIn({ pool }: Ledger): Record<string, PoolCursor | undefined> {
  return v.is(PoolNotes, pool) ? pool.cursors : {};
}

export function cursorOf(ledger: Ledger, pool: string): PoolCursor | undefined {
  return cursorsIn(ledger)[poolModel(pool)];
}

/** With no cursor, the pool begins again from its first pass. */
export function setCursor(ledger: Ledger, pool: string, cursor?: PoolCursor): void {
  const { [poolModel(pool)]: _old, ...others } = cursorsIn(ledger);
  ledger.pool = { cursors: cursor ? { ...others, [poolModel(pool)]: cursor } : others };
}

/** Each quirk that the model has shown lately, with when it is forgotten. */
export function learnedQuirks(ledger: Ledger, model: string, now: number): Map<string, number> {
  const { pool: notes, touchedAtMs = 0 } = ledger.accounts[model] ?? {};
  if (!v.is(ModelNotes, notes)) return new Map();
  const learned = notes.quirks.map((quirk): [string, number] => [
    quirk,
    notes.untilMs?.[quirk] ?? touchedAtMs + QUIRK_MEMORY_MS,
  ]);
  // A time that is further off than it can be comes from a clock that has since been set back.
  return new Map(learned.filter(([, ms]) => ms > now && ms <= now + QUIRK_MEMORY_MS + MINUTE_MS));
}

export function learnQuirk(ledger: Ledger, model: string, quirk: string, now: number): void {
  const account = ledger.accounts[model];
  const learned = learnedQuirks(ledger, model, now).set(quirk, now + QUIRK_MEMORY_MS);
  if (account) account.pool = { quirks: [...learned.keys()], untilMs: Object.fromEntries(learned) };
}
