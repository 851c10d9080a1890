// The snapshot in full, as /waterfall shows it.
import { MINUTE_MS } from "@pi-thrift/core";
import { formatBar, formatDuration, formatMoment, plainLine } from "@pi-thrift/extension-kit";
import type { Gauge, RungReport, Snapshot } from "../snapshot.ts";
import { formatUsed } from "../usage/assess.ts";
import { explain, headline } from "./notice.ts";

type Color = "success" | "error" | "warning" | "muted" | "dim" | "accent";
type Paint = (color: Color, text: string) => string;

const STATES: Record<RungReport["state"], { mark: string; color: Color }> = {
  available: { mark: "●", color: "success" },
  exhausted: { mark: "✕", color: "error" },
  disabled: { mark: "○", color: "muted" },
  unknown: { mark: "?", color: "warning" },
};

interface Layout {
  now: number;
  threshold: number;
  labelWidth: number;
  barWidth: number;
  /** Whether there is room for a reset's date, and not just the time left. */
  wide: boolean;
  paint: Paint;
}

function resetText({ used, resetAt }: Gauge, { now, wide }: Layout): string {
  if (resetAt === undefined) return used === 0 ? "not started" : "no reset given";
  if (resetAt <= now) return "has reset";
  const left = `in ${formatDuration(Math.ceil((resetAt - now) / MINUTE_MS) * MINUTE_MS)}`;
  return wide ? `resets ${formatMoment(resetAt, now)}, ${left}` : `resets ${left}`;
}

function gaugeLine(gauge: Gauge, layout: Layout): string {
  const { labelWidth, barWidth, threshold, paint } = layout;
  const label = `  ${plainLine(gauge.label, labelWidth).padEnd(labelWidth)}`;
  if (gauge.used === undefined) return `${label} ${paint("dim", "no figure")}`;
  const color = gauge.used < threshold ? "accent" : "error";
  const bar = paint(color, formatBar(gauge.used / 100, barWidth));
  const used = formatUsed(gauge.used).padStart(4);
  return `${label} ${bar} ${used} ${paint("dim", resetText(gauge, layout))}`;
}

function rungLines(rung: RungReport, layout: Layout): string[] {
  const { now, paint } = layout;
  const { mark, color } = STATES[rung.state];
  const age = rung.readAt === undefined ? "" : `read ${formatDuration(now - rung.readAt)} ago`;
  const details = plainLine([rung.model, age].filter(Boolean).join(" · "));
  const title = `${paint(color, mark)} ${plainLine(rung.provider)} ${paint(color, rung.state)}`;
  return [
    "",
    ...(layout.wide || !details
      ? [`${title}  ${paint("dim", details)}`.trimEnd()]
      : [title, `  ${paint("dim", details)}`]),
    ...(rung.reason ? [`  ${plainLine(explain(rung, now))}`] : []),
    ...(rung.windows ?? []).map((gauge) => gaugeLine(gauge, layout)),
  ];
}

export function screenLines(
  snapshot: Snapshot,
  now: number,
  width: number,
  paint: Paint = (_color, text) => text,
): string[] {
  const { rungs = [], order = [], threshold = 100 } = snapshot;
  const wide = width >= 76;
  const labelWidth = rungs
    .flatMap(({ windows = [] }) => windows)
    .reduce((widest, { label }) => Math.max(widest, Math.min(label.length, wide ? 20 : 14)), 0);
  const barWidth = Math.max(5, Math.min(20, width - labelWidth - (wide ? 44 : 26)));
  const layout = { now, threshold, labelWidth, barWidth, wide, paint };
  const dim = (text: string): string => paint("dim", text);
  const ids = order.map(({ provider }) => provider).join(" → ");
  return [
    plainLine(`${headline(snapshot).replace(/^./, (first) => first.toUpperCase())}.`),
    ...(ids ? [`Order: ${ids}`, `Threshold: ${threshold}% used`].map(dim) : []),
    ...rungs.flatMap((rung) => rungLines(rung, layout)),
  ];
}
