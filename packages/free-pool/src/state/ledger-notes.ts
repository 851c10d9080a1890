// What the pool keeps in the quota ledger, so that one write saves it with a reservation.
import type { Ledger } from "@pi-thrift/quota/ledger/schema";
import * as v from "valibot";
import { poolModel } from "../settings.ts";

/** A round-robin pool's place. */
const PoolCursor = v.object({ member: v.string(), spent: v.number(), passes: v.number() });
export type PoolCursor = v.InferOutput<typeof PoolCursor>;

const PoolNotes = v.object({ cursors: v.record(v.string(), PoolCursor) });
const ModelNotes = v.object({ quirks: v.array(v.string()) });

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

export function learnedQuirks(ledger: Ledger, model: string): string[] {
  const notes = ledger.accounts[model]?.pool;
  return v.is(ModelNotes, notes) ? notes.quirks : [];
}

export function learnQuirk(ledger: Ledger, model: string, quirk: string): void {
  const account = ledger.accounts[model];
  if (account) account.pool = { quirks: [...new Set(learnedQuirks(ledger, model)).add(quirk)] };
}
