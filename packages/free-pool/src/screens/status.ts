// The pools as they stand now, and then, apart from that, what has happened before.

import { messageOf } from "@pi-thrift/core/errors";
import { formatDuration, formatMoment, plural } from "@pi-thrift/extension-kit/format";
import { describeSpent } from "../consent/words.ts";
import { REPORT_ENTRY, readReport, reportLines } from "../report.ts";
import { isOn, type Pool } from "../settings.ts";
import { type HistoryEntry, MAX_RESPONSES } from "../state/history.ts";
import { cursorOf } from "../state/ledger-notes.ts";
import type { Total } from "../state/spending.ts";
import { describeRefusal } from "../words.ts";
import { describeMember, describeRules } from "./describe.ts";
import { exactMoment, memberStatus } from "./gauges.ts";
import { heading, type Line, type Scene, show } from "./scene.ts";
import { adviceLines } from "./terms.ts";

const MAX_REPORTS = 20;

type Viewer = Omit<Scene, "name">;

function totalLine({ model, sinceMs, usd, requests, unknown }: Total, now: number): string {
  const rest = unknown > 0 ? `, ${unknown} with no cost reported` : "";
  return `  ${model}: ${describeSpent(usd, unknown)} on ${plural(requests, "request")} since ${formatMoment(sinceMs, now)}${rest}`;
}

function spent({ runtime }: Viewer, name: string, now: number): Line[] {
  try {
    const totals = runtime.spending.read().totals.filter(({ pool }) => pool === name);
    if (totals.length === 0) return [];
    const sum = (key: "usd" | "unknown"): number =>
      totals.reduce((all, each) => all + each[key], 0);
    const title = `Spent in all: ${describeSpent(sum("usd"), sum("unknown"))}`;
    return [title, ...totals.map((total) => totalLine(total, now))];
  } catch (error) {
    return [{ text: `What was spent is not known: ${messageOf(error)}`, color: "warning" }];
  }
}

function present(viewer: Viewer, pools: Map<string, Pool>, now: number): Line[] {
  const { runtime, ctx, consent } = viewer;
  const [ledger, lookup] = [runtime.ledger.read(), runtime.lookup(ctx)];
  return [...pools].flatMap(([name, pool]) => [
    heading(`Pool ${name}: ${isOn(pool) ? "on" : "off"}`),
    ...describeRules(pool, cursorOf(ledger, name)),
    ...pool.members.flatMap((member, at) => {
      const note = describeMember(member, pool);
      const title = `${at + 1}. ${member.model}${note && ` (${note})`}`;
      return memberStatus(member, title, ledger, { lookup, consent }, now);
    }),
    ...adviceLines(pool, lookup, consent),
    ...spent(viewer, name, now),
    "",
  ]);
}

function historyLine(entry: HistoryEntry, named: boolean, now: number): string {
  const { atMs, pool, model, result, status, durationMs } = entry;
  const took = result === "answered" || result === "cancelled";
  const what = took
    ? `${result} after ${formatDuration(durationMs)}`
    : describeRefusal({ kind: result, status });
  return `  ${exactMoment(atMs, now)} ${model}: ${what}${named ? ` [${pool}]` : ""}`;
}

function history({ runtime }: Viewer, pools: Map<string, Pool>, now: number): Line[] {
  let lines: string[];
  try {
    const entries = runtime.history.read().responses.filter(({ pool }) => pools.has(pool));
    lines = entries.toReversed().map((entry) => historyLine(entry, pools.size > 1, now));
  } catch (error) {
    lines = [`  ${messageOf(error)}`];
  }
  const title = `History, not the present state: the last ${MAX_RESPONSES} responses`;
  return [heading(title), ...(lines.length > 0 ? lines : ["  None yet"])];
}

function reports({ ctx }: Viewer, pools: Map<string, Pool>, now: number): Line[] {
  const found = ctx.sessionManager
    .getBranch()
    .flatMap((entry) =>
      entry.type === "custom" && entry.customType === REPORT_ENTRY
        ? (readReport(entry.data) ?? [])
        : [],
    )
    .filter(({ pool }) => pools.has(pool));
  const lines = found
    .slice(-MAX_REPORTS)
    .toReversed()
    .flatMap((report) =>
      reportLines(report).map(
        (line, at) => `  ${at === 0 ? `${exactMoment(report.atMs, now)} ` : ""}${line}`,
      ),
    );
  return lines.length > 0
    ? [heading(`History: this branch's last ${MAX_REPORTS} reports`), ...lines, ""]
    : [];
}

export function showStatus(viewer: Viewer, pools: Map<string, Pool>): Promise<void> {
  const now = Date.now();
  const lines = [present, reports, history].flatMap((section) => section(viewer, pools, now));
  return show(viewer.ctx, "Free pool status", lines);
}
