// A quota ledger that is never saved, on any clock.

import type { WriteBehind } from "@pi-thrift/free-pool/state/write-behind";
import { emptyLedger, type Ledger } from "@pi-thrift/quota/ledger/schema";
import { advance } from "@pi-thrift/quota/ledger/upkeep";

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
