// Decides which responses leave a report, and leaves it.
import { messageOf } from "@pi-thrift/core";
import { warn } from "@pi-thrift/extension-kit/output";
import { describeSpent } from "../consent/prices.ts";
import type { PoolExtension } from "../extension.ts";
import { newReport, REPORT_ENTRY, reportLines } from "../report.ts";
import type { ReportStep, RoutingResult } from "../routing/attempt.ts";
import type { Charge } from "../routing/deps.ts";
import { isRoundRobin } from "../routing/schedule.ts";

/** What happened on the way to a response's result. */
export interface RequestLog {
  steps: ReportStep[];
  charges: Charge[];
}

type Reporter = (pool: string, log: RequestLog, result: RoutingResult) => void;

function summaryOf(result: RoutingResult): string {
  if (result.kind === "answered") return `${result.model} answered`;
  return result.kind === "cancelled" ? "cancelled" : result.summary;
}

function spentOn(charges: Charge[]): string {
  if (charges.length === 0) return "";
  const total = charges.reduce((sum, { usd = 0 }) => sum + usd, 0);
  return `. Spent ${describeSpent(total, charges.filter(({ usd }) => usd === undefined).length)}`;
}

export function createReporter(extension: PoolExtension): Reporter {
  /** By pool: who answered last, and why each resting member rests, as the user has been told. */
  const told = new Map<string, { answerer?: string; causes: Map<string, string> }>();

  /** A member that rests for hours is reported once, not at each request that passes it by. */
  function isNews(pool: string, steps: ReportStep[], answerer?: string): boolean {
    const settings = extension.pools.get(pool);
    const rotates = settings !== undefined && isRoundRobin(settings);
    const { answerer: last, causes } = told.get(pool) ?? { causes: new Map<string, string>() };
    const fresh = steps.some(
      ({ kind, model, cause }) => kind !== "skip" || causes.get(model) !== cause,
    );
    for (const { model, cause } of steps) causes.set(model, cause);
    if (answerer) causes.delete(answerer);
    told.set(pool, { answerer: answerer ?? last, causes });
    return fresh || (!rotates && last !== undefined && answerer !== undefined && last !== answerer);
  }

  return (pool, { steps, charges }, result) => {
    const answerer = result.kind === "answered" ? result.model : undefined;
    const failed = result.kind !== "answered" && result.kind !== "cancelled";
    const news = isNews(pool, steps, answerer) || failed || charges.length > 0;
    const { ctx, pi } = extension;
    if (!news || !ctx) return;
    const texts = steps.map(({ text }) => text);
    const report = newReport(pool, texts, summaryOf(result) + spentOn(charges), Date.now());
    try {
      pi.appendEntry(REPORT_ENTRY, report);
    } catch (error) {
      // The reply matters more than its report.
      warn(ctx, `The pool's report could not be saved: ${messageOf(error)}`);
    }
    if (ctx.mode === "print") warn(ctx, reportLines(report).join("\n"));
  };
}
