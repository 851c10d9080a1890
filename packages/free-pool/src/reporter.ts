// Decides which responses leave a report, and leaves it.
import { messageOf } from "@pi-thrift/core";
import { warn } from "@pi-thrift/core/output";
import type { Host } from "./host.ts";
import { newReport, REPORT_ENTRY, reportLines } from "./report.ts";
import type { Result, Step } from "./routing/respond.ts";

export type Reporter = (pool: string, rotates: boolean, steps: Step[], result: Result) => void;

function summaryOf(result: Result): string {
  if (result.kind === "answered") return `${result.model} answered`;
  return result.kind === "cancelled" ? "cancelled" : result.summary;
}

export function createReporter(host: Host): Reporter {
  /** By pool: who answered last, and the skips that the user has been told of. */
  const told = new Map<string, { model: string; skips: Set<string | undefined> }>();

  /** A member that rests for hours is reported once, not at each request that passes it by. */
  function isNews(pool: string, rotates: boolean, steps: Step[], model: string): boolean {
    const last = told.get(pool);
    const skips = new Set(rotates ? last?.skips : []);
    const fresh = steps.some(({ skipped }) => !skipped || !last?.skips.has(skipped));
    for (const each of skips) if (each?.startsWith(`${model} `)) skips.delete(each);
    for (const { skipped } of steps) skips.add(skipped);
    told.set(pool, { model, skips });
    return fresh || (!rotates && last !== undefined && last.model !== model);
  }

  return (pool, rotates, steps, result) => {
    const news =
      result.kind === "answered"
        ? isNews(pool, rotates, steps, result.model)
        : result.kind !== "cancelled" || steps.length > 0;
    const { ctx, pi } = host;
    if (!news || !ctx) return;
    const texts = steps.map(({ text }) => text);
    const report = newReport(pool, texts, summaryOf(result), Date.now());
    try {
      pi.appendEntry(REPORT_ENTRY, report);
    } catch (error) {
      // The reply matters more than its report.
      warn(ctx, `The pool's report could not be saved: ${messageOf(error)}`);
    }
    if (ctx.mode === "print") warn(ctx, reportLines(report).join("\n"));
  };
}
