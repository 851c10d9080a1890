// What each pool has spent on each member, in all. The history forgets; this does not.
import { type StateFile, stateFile } from "@pi-thrift/extension-kit/state";
import * as v from "valibot";

export const SPENDING_FILE = "free-pool-spending.json";

const Total = v.object({
  pool: v.string(),
  model: v.string(),
  sinceMs: v.number(),
  usd: v.number(),
  requests: v.number(),
  /** Those of the requests whose cost was not reported. */
  unknown: v.number(),
});
export type Total = v.InferOutput<typeof Total>;

const Spending = v.object({ totals: v.array(Total) });
export type Spending = v.InferOutput<typeof Spending>;

export function spendingFile(path: string): StateFile<Spending> {
  return stateFile({ path, version: 1, schema: Spending, initial: () => ({ totals: [] }) });
}

export function addSpending({ totals }: Spending, more: Total): void {
  const total = totals.find(({ pool, model }) => pool === more.pool && model === more.model);
  if (!total) return void totals.push({ ...more });
  for (const key of ["usd", "requests", "unknown"] as const) total[key] += more[key];
}
