// Keeps a request that is made outside a pool within its model's allowance, by the pool's ledger.
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "@pi-thrift/core/errors";
import { formatMoment } from "@pi-thrift/extension-kit/format";
import type { Ticket } from "@pi-thrift/quota/ledger/ledger";
import type { Pacer } from "@pi-thrift/quota/ledger/pacer";
import type { Offer } from "../catalog.ts";

export const LONGEST_WAIT_MS = 120_000;
/** A timer does not follow the clock, so the ledger is asked again this often. */
const RECHECK_MS = 5000;

/** Pi retries an error by its wording. This one must not read as worth retrying. */
export function comeBackAt(name: string, untilMs: number, now: number): string {
  return `${name} has no free requests left until ${formatMoment(untilMs, now)}. Choose another model with /free-catalog.`;
}

/**
 * Undefined if `signal` ends the wait. `show` is given a line for the user during a wait, and
 * nothing when it is over.
 */
export async function takeTurn(
  pacer: Pacer,
  { name, model }: Offer,
  signal: AbortSignal | undefined,
  show: (line?: string) => void,
): Promise<Ticket | undefined> {
  let waited = false;
  try {
    while (!signal?.aborted) {
      const turn = await pacer.reserve(name, model.allowances);
      if (turn.kind === "send") return turn.ticket;
      const now = Date.now();
      const waitMs = turn.untilMs - now;
      if (waitMs > LONGEST_WAIT_MS) throw new UserError(comeBackAt(name, turn.untilMs, now));
      waited = true;
      show(`Waiting ${Math.ceil(waitMs / 1000)} s for ${name}: ${turn.cause}`);
      await sleep(Math.max(1, Math.min(waitMs, RECHECK_MS)), undefined, { signal }).catch(() => {});
    }
    return undefined;
  } finally {
    if (waited) show();
  }
}
