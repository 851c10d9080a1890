// The ledger on disk, shared by every Pi process that uses the same agent directory.
import { type StateFile, stateFile } from "@pi-thrift/extension-kit/state";
import { emptyLedger, Ledger } from "./schema.ts";
import { advance } from "./upkeep.ts";

/** Both methods throw a `UserError` that says how to repair the file. */
interface LedgerFile {
  read(): Ledger;
  /** `now` is read under the lock, so that it never runs backwards between processes. */
  update<Result>(change: (ledger: Ledger, now: number) => Result): Promise<Result>;
}

export function ledgerFile(path: string): LedgerFile {
  // A flush to disk would cost more than the rest of a request's routing, and a killed process
  // loses nothing without one.
  const options = { path, version: 1, schema: Ledger, initial: emptyLedger, fsync: false };
  const file: StateFile<Ledger> = stateFile(options);
  return {
    read() {
      const ledger = file.read();
      advance(ledger, Date.now());
      return ledger;
    },
    update: (change) =>
      file.update((ledger) => {
        const now = Date.now();
        advance(ledger, now);
        return change(ledger, now);
      }),
  };
}
