// Keeps a request that is made outside a pool within its model's allowance, by the pool's ledger.
import { messageOf } from "@pi-thrift/core";
import { statePath } from "@pi-thrift/extension-kit/host";
import { createPacer, LEDGER_FILE } from "@pi-thrift/quota/ledger/pacer";
import type { ErrorResponse } from "@pi-thrift/quota/refusals/refusal";
import { roughHistoryTokens } from "@pi-thrift/quota/size/estimate";
import { countDown } from "@pi-thrift/quota/waits/countdown";
import type { CatalogEntry } from "../listing.ts";
import type { StreamRequest } from "../provider.ts";
import type { ActiveSession } from "../state/session.ts";
import { LONGEST_WAIT_MS } from "./errors.ts";

interface Paced {
  /** To be told of the service's response. */
  record?(response: ErrorResponse): Promise<unknown>;
  /** Set when the wait is too long to make. */
  spentUntilMs?: number;
}

/** Gives neither field if the request's signal ends the wait. */
export async function waitForAllowance(
  { name, service, model }: CatalogEntry,
  session: ActiveSession,
  request: StreamRequest,
): Promise<Paced> {
  const { signal, maxTokens = request.model.maxTokens } = request.options;
  const size = {
    inputTokens: Math.ceil(roughHistoryTokens(request.context.messages)),
    outputTokens: maxTokens,
    countsOutput: service.outputCharge?.countsOutput ?? false,
  };
  const pacer = createPacer(statePath(LEDGER_FILE));
  const report = (error: unknown): void => session.warnOnce(messageOf(error));
  while (!signal?.aborted) {
    const slot = await pacer.reserve(name, model.allowances, size);
    if (slot.kind === "send") {
      const record: Paced["record"] = async ({ status, ...rest }) =>
        status && pacer.record(slot.ticket, { ...rest, status }).catch(report);
      return { record };
    }
    if (slot.untilMs - Date.now() > LONGEST_WAIT_MS) return { spentUntilMs: slot.untilMs };
    const show = (left?: string): void =>
      session.ctx?.ui.setWorkingMessage(left && `Waiting ${left} for ${name}: ${slot.cause}`);
    await countDown(slot.untilMs, { signal, show });
  }
  return {};
}
