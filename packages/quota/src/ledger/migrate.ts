// Version 1 kept what was learned in two files: the ledger, and context shaping's calibration.json.
import { MINUTE_MS } from "@pi-thrift/core";
import { stateFile } from "@pi-thrift/extension-kit/state";
import * as v from "valibot";
import type { Limit } from "../refusals/headers.ts";
import { findMeter, openAccount } from "./ledger.ts";
import { newMeter } from "./meter.ts";
import { Ledger, Positive } from "./schema.ts";

export const LedgerV1 = v.pipe(
  v.looseObject({ accounts: v.record(v.string(), v.looseObject({})) }),
  v.transform(({ accounts, cursors, ...rest }): unknown => {
    for (const account of Object.values(accounts)) {
      if (account.tokenScale) account.ratios = { rough: [account.tokenScale] };
      if (account.quirks) account.pool = { quirks: account.quirks };
    }
    return { ...rest, accounts, pool: { cursors } };
  }),
  Ledger,
);

/** `limitTokens` is a minute's, or null once the model has answered and named no limit. */
const Learned = v.object({ readings: v.array(Positive), limitTokens: v.nullish(Positive) });
const CalibrationV1 = v.object({ models: v.optional(v.record(v.string(), Learned)) });

/** Adds what the ledger lacks, and says whether there was a file to take it from. */
export function mergeCalibration(ledger: Ledger, path: string, now: number): boolean {
  let models: v.InferOutput<typeof CalibrationV1>["models"];
  try {
    ({ models } = stateFile({ path, version: 1, schema: CalibrationV1, initial: Object }).read());
  } catch {
    // A damaged one is left alone, and what it held is learned again.
  }
  for (const [model, { readings, limitTokens }] of Object.entries(models ?? {})) {
    const account = openAccount(ledger, model, now);
    account.ratios = { o200k: readings, ...account.ratios };
    if (limitTokens === null) account.hasAnswered = true;
    if (!limitTokens) continue;
    const limit: Limit = {
      unit: "tokens",
      windowMs: MINUTE_MS,
      limit: limitTokens,
      refills: false,
    };
    if (!findMeter(account.meters, limit)) account.meters.push(newMeter(limit, "learned", now));
  }
  return models !== undefined;
}
