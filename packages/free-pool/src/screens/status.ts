// The pools as they stand now, and then, apart from that, what has happened before.
import { type FreeService, find, messageOf } from "@pi-thrift/core";
import { formatDuration, formatMoment, plural } from "@pi-thrift/extension-kit";
import { describeSpent } from "../consent/prices.ts";
import { describeTrackRecord } from "../membership/rank.ts";
import { REPORT_ENTRY, readReport, reportLines } from "../report.ts";
import { describeRefusal } from "../routing/describe.ts";
import { isOn, type Pool } from "../settings.ts";
import { type HistoryEntry, MAX_RESPONSES } from "../state/history.ts";
import { cursorOf } from "../state/ledger-notes.ts";
import type { Total } from "../state/spending.ts";
import { adviceLines } from "./costs.ts";
import { describeMember, describeRules } from "./describe.ts";
import { exactMoment, memberStatus } from "./member-status.ts";
import { heading, muted, type PageLine, type ScreenDeps, show, warning } from "./page.ts";

const MAX_REPORTS = 20;

type StatusDeps = Omit<ScreenDeps, "name">;

function totalLine({ model, sinceMs, usd, requests, unknown }: Total, now: number): string {
  const rest = unknown > 0 ? `, ${unknown} with no cost reported` : "";
  return `  ${model}: ${describeSpent(usd, unknown)} on ${plural(requests, "request")} since ${formatMoment(sinceMs, now)}${rest}`;
}

function spent({ runtime }: StatusDeps, name: string, now: number): PageLine[] {
  try {
    const totals = runtime.spending.read().totals.filter(({ pool }) => pool === name);
    if (totals.length === 0) return [];
    const sum = (key: "usd" | "unknown"): number =>
      totals.reduce((all, each) => all + each[key], 0);
    const title = `Spent in all: ${describeSpent(sum("usd"), sum("unknown"))}`;
    return [title, ...totals.map((total) => totalLine(total, now))];
  } catch (error) {
    return [warning(`What was spent is not known: ${messageOf(error)}`)];
  }
}

async function present(
  deps: StatusDeps,
  pools: Map<string, Pool>,
  now: number,
): Promise<PageLine[]> {
  const { runtime, ctx, consent } = deps;
  const services = (await find(runtime.extension.pi.events, "freeModels")?.services()) ?? [];
  const [ledger, lookup] = [runtime.ledger.read(), runtime.lookup(ctx)];
  const records = runtime.roster.records();
  return [...pools].flatMap(([name, saved]) => {
    const { pool, reasons, changed } = runtime.roster.membership(saved);
    const shown = new Set<string>();
    const members = pool.members.flatMap((member, at) => {
      const { model } = member;
      const notes = [
        describeMember(member, pool),
        reasons.get(model) ?? describeTrackRecord(records[model]),
      ];
      const [state = "", ...rest] = memberStatus(
        member,
        `${at + 1}. ${model}`,
        ledger,
        { lookup, consent },
        now,
        shown,
      );
      const note = notes.filter(Boolean).join("; ");
      return [state, ...rest, ...(note ? [muted(`   ${note}`)] : [])];
    });
    return [
      heading(`Pool ${name}: ${isOn(pool) ? "on" : "off"}`),
      ...describeRules(pool, cursorOf(ledger, name)),
      ...serviceProblems(services, saved, changed),
      ...members,
      ...adviceLines(pool, lookup, consent),
      ...spent(deps, name, now),
      "",
    ];
  });
}

function serviceProblems(all: FreeService[], { services }: Pool, changed: string[]): PageLine[] {
  return all.flatMap(({ id, name, state, why }) => {
    if (changed.includes(id))
      return warning(`${name} may now train on prompts. To accept that, run /free-pool.`);
    const unusable = services.includes(id) && state !== "ready";
    return unusable ? warning(`${name} is not in use. ${why}`) : [];
  });
}

function historyLine(entry: HistoryEntry, named: boolean, now: number): string {
  const { atMs, pool, model, result, status, durationMs } = entry;
  const took = result === "answered" || result === "cancelled";
  const what = took
    ? `${result} after ${formatDuration(durationMs)}`
    : describeRefusal({ kind: result, status });
  return `  ${exactMoment(atMs, now)} ${model}: ${what}${named ? ` [${pool}]` : ""}`;
}

function history({ runtime }: StatusDeps, pools: Map<string, Pool>, now: number): PageLine[] {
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

function reports({ ctx }: StatusDeps, pools: Map<string, Pool>, now: number): PageLine[] {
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

export async function showStatus(deps: StatusDeps, pools: Map<string, Pool>): Promise<void> {
  const now = Date.now();
  const lines = [
    ...(await present(deps, pools, now)),
    ...reports(deps, pools, now),
    ...history(deps, pools, now),
  ];
  return show(deps.ctx, "Free pool status", lines);
}
