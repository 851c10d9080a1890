// A quota ledger that is never saved, on any clock.
import { emptyLedger, type Ledger } from "@pi-thrift/core/quota/schema";
import { advance } from "@pi-thrift/core/quota/upkeep";
import type { WriteBehind } from "@pi-thrift/free-pool/state/write-behind";

export function ledgerInMemory(clock: () => number): WriteBehind<Ledger> {
  const ledger = emptyLedger();
  const read = (): Ledger => {
    advance(ledger, clock());
    return ledger;
  };
  return {
    read,
    update: async (change) => change(read(), clock()),
    later: (change) => change(read()),
    flush: async () => {},
  };
}
