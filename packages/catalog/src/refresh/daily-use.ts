// Asks a service what the key has used today, and starts the ledger's count from that.
import { type Allowance, DAY_MS, LEDGER_FILE } from "@pi-thrift/core";
import { parseJson } from "@pi-thrift/extension-kit";
import { statePath } from "@pi-thrift/extension-kit/host";
import { recordDailyUse } from "@pi-thrift/quota/ledger/daily-use";
import { ledgerFile } from "@pi-thrift/quota/ledger/file";
import * as v from "valibot";
import type { CatalogService } from "../services.ts";
import { download, LIST_TIMEOUT_MS, type ReadOptions } from "./sources.ts";

const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const Report = v.object({
  data: v.object({
    free_model_daily_requests: v.object({ used: Count, limit: v.pipe(Count, v.minValue(1)) }),
  }),
});
type DailyUse = v.InferOutput<typeof Report>["data"]["free_model_daily_requests"];

/** Undefined if the service does not say. The rest of its answer describes the key, and is not kept. */
export async function readDailyUse(
  service: CatalogService,
  options: ReadOptions,
): Promise<DailyUse | undefined> {
  const url = service.baseUrl + service.catalog.key?.usagePath;
  const text = await download(url, LIST_TIMEOUT_MS, options).catch(() => "");
  const report = v.safeParse(Report, parseJson(text));
  return report.success ? report.output.data.free_model_daily_requests : undefined;
}

/** Gives the service's allowances for this key. */
export async function seedLedger(
  service: CatalogService,
  use: DailyUse,
  report: (error: unknown) => void,
): Promise<Allowance[]> {
  const { provider, dayEndsIn = "UTC", allowances = [] } = service;
  await ledgerFile(statePath(LEDGER_FILE))
    .update((ledger, now) => recordDailyUse(ledger, provider, { ...use, dayEndsIn }, now))
    .catch(report);
  return allowances.map((it) => (it.windowMs === DAY_MS ? { ...it, requests: use.limit } : it));
}
