// The ledger on disk, shared by every Pi process that uses the same agent directory.
import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { stateFile } from "@pi-thrift/extension-kit/state";
import { LedgerV1, mergeCalibration } from "./migrate.ts";
import { emptyLedger, Ledger } from "./schema.ts";
import { advance } from "./upkeep.ts";

/** Both methods throw a `UserError` that says how to repair the file. */
export interface LedgerFile {
  read(): Ledger;
  /** `now` is read under the lock, so that it never runs backwards between processes. */
  update<Result>(change: (ledger: Ledger, now: number) => Result): Promise<Result>;
}

export function ledgerFile(path: string): LedgerFile {
  // A flush to disk would cost more than the rest of a request's routing, and a killed process
  // loses nothing without one.
  const file = stateFile({
    path,
    version: 2,
    schema: Ledger,
    migrations: { 1: LedgerV1 },
    initial: emptyLedger,
    fsync: false,
  });
  const calibrationPath = join(dirname(path), "calibration.json");
  let merged = false;
  function current(ledger: Ledger, now: number): Ledger {
    advance(ledger, now);
    merged = mergeCalibration(ledger, calibrationPath, now);
    return ledger;
  }
  return {
    read: () => current(file.read(), Date.now()),
    async update(change) {
      const result = await file.update((ledger) => {
        const now = Date.now();
        return change(current(ledger, now), now);
      });
      // Left in place, it would bring back old limits whenever the ledger is deleted.
      if (merged) rmSync(calibrationPath, { force: true });
      return result;
    },
  };
}
