// The short report that a switch, skip, wait or error leaves in the conversation. It is a custom
// session entry, which Pi never sends to a model.
import type { EntryRenderer } from "@mariozechner/pi-coding-agent";
import { Container, Text } from "@mariozechner/pi-tui";
import { plainLine } from "@pi-thrift/extension-kit";
import * as v from "valibot";

export const REPORT_ENTRY = "free-pool.report";
const MAX_STEPS = 24;
const FOLDED_STEPS = 6;

const Report = v.object({
  version: v.literal(1),
  pool: v.string(),
  atMs: v.number(),
  steps: v.array(v.string()),
  /** Who answered, or how the response ended. */
  result: v.string(),
});
export type Report = v.InferOutput<typeof Report>;

export function readReport(data: unknown): Report | undefined {
  return v.is(Report, data) ? data : undefined;
}

/** The first and the last steps, with a count of those between. */
function shorten(steps: string[], most: number): string[] {
  if (steps.length <= most) return steps;
  const head = most >> 1;
  const gap = `… ${steps.length - most + 1} more steps`;
  return [...steps.slice(0, head), gap, ...steps.slice(head + 1 - most)];
}

export function newReport(pool: string, steps: string[], result: string, atMs: number): Report {
  return { version: 1, pool, atMs, steps: shorten(steps, MAX_STEPS), result };
}

export function reportLines({ pool, result, steps }: Report, most = MAX_STEPS): string[] {
  const details = shorten(steps, most).map((step) => `  ${plainLine(step)}`);
  return [plainLine(`Pool ${pool}: ${result}`), ...details];
}

export const renderReport: EntryRenderer = (entry, { expanded }, theme) => {
  const report = readReport(entry.data);
  if (!report) return undefined;
  const [title = "", ...steps] = reportLines(report, expanded ? MAX_STEPS : FOLDED_STEPS);
  const box = new Container();
  box.addChild(new Text(theme.fg("muted", title), 1, 0));
  for (const step of steps) box.addChild(new Text(theme.fg("dim", step.trim()), 3, 0));
  return box;
};
