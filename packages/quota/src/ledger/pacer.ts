// Paces requests that are made outside a pool, in the same ledger.
import type { Allowance } from "@pi-thrift/core";
import { readLimits } from "../refusals/headers.ts";
import { type ErrorResponse, type Refusal, readRefusal } from "../refusals/refusal.ts";
import { ledgerFile } from "./file.ts";
import { type Demand, type Hold, holdOn, reserve, type Ticket } from "./ledger.ts";
import { record } from "./record.ts";
import type { Cooldown } from "./schema.ts";

export { LEDGER_FILE } from "@pi-thrift/core";

type Size = Pick<Demand, "inputTokens" | "outputTokens" | "countsOutput">;
type Reservation = { kind: "send"; ticket: Ticket } | ({ kind: "wait" } & Hold);

/** With no other model to turn to, only a limit is worth waiting for. Pi retries the rest. */
function isLimit({ kind }: Cooldown): boolean {
  return kind === "rate-limit" || kind === "daily-quota";
}

/** Both methods throw a `UserError` if the ledger cannot be read or saved. */
export interface Pacer {
  /** On "send" the request is counted and saved. On "wait" nothing is: ask again at `untilMs`. */
  reserve(model: string, allowances: Allowance[], size?: Size): Promise<Reservation>;
  /** Call it when the headers arrive, with the body if the status is an error. */
  record(ticket: Ticket, answer: ErrorResponse & { status: number }): Promise<Refusal | undefined>;
}

export function createPacer(ledgerPath: string): Pacer {
  const file = ledgerFile(ledgerPath);
  return {
    reserve: (model, allowances, size) =>
      file.update((ledger, now): Reservation => {
        const demand = { model, inputTokens: 0, outputTokens: 0, countsOutput: false, ...size };
        const hold = holdOn(ledger, demand, now, isLimit);
        if (hold) return { kind: "wait", ...hold };
        return { kind: "send", ticket: reserve(ledger, demand, allowances, now) };
      }),
    record: (ticket, answer) =>
      file.update((ledger, now): Refusal | undefined => {
        const refusal = answer.status < 300 ? undefined : readRefusal(answer, now);
        const readings = readLimits(answer.headers ?? {}, now);
        record(ledger, ticket, { readings, readAtMs: now, refusal, answered: !refusal }, now);
        return refusal;
      }),
  };
}
