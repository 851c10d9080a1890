// Shows /shaping: as a page in the terminal, and as plain text anywhere else.
import type { Api, Model } from "@mariozechner/pi-ai";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { isPool, LEDGER_FILE, messageOf, modelName } from "@pi-thrift/core";
import { formatBar, formatCount, plainLine, plural } from "@pi-thrift/extension-kit";
import { statePath } from "@pi-thrift/extension-kit/host";
import { say } from "@pi-thrift/extension-kit/output";
import { showPage } from "@pi-thrift/extension-kit/pager";
import { ledgerFile } from "@pi-thrift/quota/ledger/file";
import { tokenLimitOf } from "@pi-thrift/quota/ledger/ledger";
import type { Ledger } from "@pi-thrift/quota/ledger/schema";
import { tokenRatio } from "@pi-thrift/quota/size/calibration";
import { CAUTIOUS_RATIO } from "@pi-thrift/quota/size/estimate";
import { sum } from "../counting/sizer.ts";
import { foldsIn, type RequestRecord, requestsIn } from "../entries.ts";
import type { PartKind } from "../history/part.ts";
import { limitOf } from "../output-limit.ts";
import type { Saved } from "../shaping/saved.ts";

type Paint = (style: "heading" | "bar" | "dim", text: string) => string;

const FILL_LABELS: Record<PartKind, string> = {
  prompt: "Prompt and tools",
  user: "Your messages",
  summary: "Summary",
  log: "Action log",
  files: "Working files",
  replies: "Replies, calls",
  results: "Tool results",
  shell: "!command output",
  extension: "Extensions",
};

const LAYER_LABELS: Record<keyof Saved, string> = {
  fold: "Folded history",
  turns: "Dropped turns",
  reads: "Covered reads",
  output: "Old output",
  prose: "Old prose",
  user: "Your messages",
  clipped: "Clipped newest",
};

const PLAIN_WIDTH = 72;
const LABEL_WIDTH = 17;
const CHART_ROWS = 4;
const LEVELS = " ▁▂▃▄▅▆▇█";
const MAX_MODELS = 12;

function sizeOf({ realTokens, estimateTokens }: RequestRecord): number {
  return realTokens ?? estimateTokens;
}

function row(label: string, ...cells: string[]): string {
  return `  ${label.padEnd(LABEL_WIDTH)}${cells.map((cell) => cell.padStart(7)).join("")}`;
}

/** Or why it cannot be read. */
function readLedger(): Ledger | string {
  try {
    return ledgerFile(statePath(LEDGER_FILE)).read();
  } catch (error) {
    return messageOf(error);
  }
}

function describeModel(model: Model<Api>, ledger: Ledger | string, budget?: number): string {
  const name = plainLine(modelName(model));
  if (isPool(model)) return `${name}: each request is fitted to the member that takes it.`;
  const tokens =
    budget && typeof ledger !== "string" ? limitOf(ledger, model, budget).budgetTokens : budget;
  if (tokens) return `${name} has a budget of ${formatCount(tokens)} tokens.`;
  return `${name} has no budget, so its requests are sent as they are. Set one under "budgets" in context-shaping.json.`;
}

function fill(last: RequestRecord, width: number, paint: Paint): string[] {
  const { budgetTokens, realTokens, estimateTokens, pinned = [] } = last;
  const barWidth = Math.max(4, Math.min(30, width - LABEL_WIDTH - 12));
  const counted = realTokens ? `${formatCount(realTokens)} counted, ` : "";
  // The parts are estimates, so they are scaled to add up to what the service counted.
  const scale = sizeOf(last) / Math.max(1, sum(Object.values(last.fill), Number));
  const rows = Object.entries(FILL_LABELS).flatMap(([kind, label]) => {
    const tokens = (last.fill[kind] ?? 0) * scale;
    const bar = paint("bar", formatBar(tokens / budgetTokens, barWidth));
    return tokens > 0 ? [`${row(label, formatCount(tokens))}  ${bar}`] : [];
  });
  return [
    `${paint("heading", "Latest request")} to ${plainLine(last.model)}`,
    `  ${counted}${formatCount(estimateTokens)} estimated, budget ${formatCount(budgetTokens)}`,
    ...rows,
    ...pinned.map((path) => `  Pinned, since it kept being read: ${plainLine(path)}`),
  ];
}

function chart(requests: RequestRecord[], width: number, paint: Paint): string[] {
  const shown = requests.slice(-Math.max(8, Math.min(60, width - 10)));
  const steps = LEVELS.length - 1;
  const heights = shown.map((each) =>
    Math.ceil((sizeOf(each) / each.budgetTokens) * CHART_ROWS * steps),
  );
  const rows = Array.from({ length: CHART_ROWS }, (_, at) => {
    const floor = (CHART_ROWS - 1 - at) * steps;
    const cells = heights.map((height) => LEVELS[Math.max(0, Math.min(steps, height - floor))]);
    const axis = `${100 - (at * 100) / CHART_ROWS}% ┤`.padStart(8);
    return paint("dim", axis) + paint("bar", cells.join("").trimEnd());
  });
  const over = requests.filter((each) => sizeOf(each) > each.budgetTokens).length;
  const cut = requests.filter(({ cuts }) => Object.keys(cuts).length > 0).length;
  return [
    paint("heading", "Requests against their budget"),
    ...rows,
    `  ${requests.length} in all, ${cut} cut, ${over} over budget`,
  ];
}

function savings(requests: RequestRecord[], folds: number, paint: Paint): string[] {
  const rows = Object.entries(LAYER_LABELS).map(([layer, label]) => {
    const amounts = [
      requests.at(-1)?.cuts[layer] ?? 0,
      sum(requests, ({ cuts }) => cuts[layer] ?? 0),
    ];
    return row(label, ...amounts.map((tokens) => (tokens > 0 ? formatCount(tokens) : "-")));
  });
  const title =
    paint("heading", "Tokens saved".padEnd(LABEL_WIDTH + 2)) + paint("dim", " latest in all");
  return [title, ...rows, ...(folds > 0 ? [`  Folds written: ${folds}`] : [])];
}

function calibration(ledger: Ledger | string, paint: Paint): string[] {
  const title = `${paint("heading", "Calibration")} ${paint("dim", "(its tokens per o200k token)")}`;
  if (typeof ledger === "string") return [title, `  ${ledger}`];
  const rows = Object.entries(ledger.accounts)
    .filter(([name, { ratios }]) => ratios?.o200k || tokenLimitOf(ledger, name))
    .sort(([, a], [, b]) => b.touchedAtMs - a.touchedAtMs)
    .slice(0, MAX_MODELS)
    .map(([name, { ratios }]) => {
      const basis = plural(ratios?.o200k?.length ?? 0, "reading");
      const limitTokens = tokenLimitOf(ledger, name);
      const limit = limitTokens ? `, limit ${formatCount(limitTokens)}` : "";
      return `  ×${tokenRatio(ledger, name, "o200k").toFixed(2)}  ${plainLine(name)} ${paint("dim", `(${basis}${limit})`)}`;
    });
  return [title, ...rows, `  ×${CAUTIOUS_RATIO}  any model before its first reading`];
}

export async function showReport(ctx: ExtensionContext, budget: number | undefined): Promise<void> {
  const branch = ctx.sessionManager.getBranch();
  const ledger = readLedger();
  const selected = ctx.model ? describeModel(ctx.model, ledger, budget) : "No model is selected.";
  const requests = requestsIn(branch).filter(({ purpose }) => purpose === undefined);
  const folds = foldsIn(branch).length;
  const last = requests.at(-1);
  function linesOf(width: number, paint: Paint): string[] {
    const activity = last
      ? [fill(last, width, paint), chart(requests, width, paint), savings(requests, folds, paint)]
      : [["No request with a budget has been made on this branch."]];
    const sections = [[selected], ...activity, calibration(ledger, paint)];
    return sections.flatMap((lines) => ["", ...lines]).slice(1);
  }
  if (ctx.mode !== "tui") return say(ctx, linesOf(PLAIN_WIDTH, (_style, text) => text).join("\n"));
  await showPage(ctx, {
    title: "Context shaping",
    lines: (width, theme) =>
      linesOf(width, (style, text) =>
        style === "heading" ? theme.bold(text) : theme.fg(style === "bar" ? "accent" : "dim", text),
      ),
  });
}
