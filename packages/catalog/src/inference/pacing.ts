// Keeps a request that is made outside a pool within its model's allowance, by the pool's ledger.
import { messageOf, UserError } from "@pi-thrift/core/errors";
import { statePath } from "@pi-thrift/extension-kit/host";
import { createPacer, LEDGER_FILE } from "@pi-thrift/quota/ledger/pacer";
import { countDown } from "@pi-thrift/quota/waits/countdown";
import type { CatalogEntry } from "../listing.ts";
import type { ActiveSession } from "../state/session.ts";
import { tooLongToWait } from "./errors.ts";
import type { ResponseSummary } from "./guarded-request.ts";

/** Gives the function to tell of the service's response, or nothing if `signal` ends the wait. */
export async function waitForAllowance(
  { name, model }: CatalogEntry,
  session: ActiveSession,
  signal: AbortSignal | undefined,
): Promise<((response: ResponseSummary) => Promise<unknown>) | undefined> {
  const pacer = createPacer(statePath(LEDGER_FILE));
  const report = (error: unknown): void => session.warnOnce(messageOf(error));
  while (!signal?.aborted) {
    const slot = await pacer.reserve(name, model.allowances);
    if (slot.kind === "send")
      return (response) => pacer.record(slot.ticket, response).catch(report);
    const refusal = tooLongToWait(name, slot.untilMs, Date.now());
    if (refusal) throw new UserError(refusal);
    const show = (left?: string): void =>
      session.ctx?.ui.setWorkingMessage(left && `Waiting ${left} for ${name}: ${slot.cause}`);
    await countDown(slot.untilMs, { signal, show });
  }
  return undefined;
}
