// The quota ledger, for a session that must go on without it. A file that cannot be used is
// reported once and left alone, and learning goes on in memory.
import { messageOf } from "@pi-thrift/core";
import { ledgerFile } from "@pi-thrift/quota/ledger/file";
import { emptyLedger, type Ledger } from "@pi-thrift/quota/ledger/schema";

export interface SessionLedger {
  read(): Ledger;
  /** Takes effect at once, and is saved in the background. */
  learn(change: (ledger: Ledger, now: number) => void): void;
  saved(): Promise<unknown>;
}

export function openLedger(path: string, report: (problem: string) => void): SessionLedger {
  const file = ledgerFile(path);
  const saving = new Set<Promise<unknown>>();
  let known = emptyLedger();
  let usable = true;
  function giveUp(error: unknown): void {
    if (usable) report(`${messageOf(error)} Until then, token calibration lasts for one session.`);
    usable = false;
  }
  function read(): Ledger {
    try {
      if (usable && saving.size === 0) known = file.read();
    } catch (error) {
      giveUp(error);
    }
    return known;
  }

  return {
    read,
    learn(change) {
      change(read(), Date.now());
      if (!usable) return;
      const save: Promise<unknown> = file
        .update(change)
        .catch(giveUp)
        .finally(() => saving.delete(save));
      saving.add(save);
    },
    saved: () => Promise.all(saving),
  };
}
