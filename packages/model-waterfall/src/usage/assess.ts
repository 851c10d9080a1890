// Whether a reading qualifies a rung.
import { DAY_MS, MINUTE_MS } from "@pi-thrift/core";
import { formatDuration } from "@pi-thrift/extension-kit";
import type { Gauge, RungReport } from "../snapshot.ts";
import type { WindowFigures } from "./usage.ts";

const STALE_MS = 10 * MINUTE_MS;
const CLOCK_SKEW_MS = MINUTE_MS;
/** No window is this long, so such a reset is in another unit than the contract's. */
const LONGEST_WINDOW_MS = 400 * DAY_MS;

export interface BoundWindow extends WindowFigures {
  label: string;
  scope: Gauge["scope"];
}

/** The part of a reading that applies to one model. */
export interface Binding {
  /** A window that must be known and is not is here too, with no figures. */
  windows: BoundWindow[];
  blocked?: string;
  /** The service's name for the model at this thinking level. */
  variant?: string;
  /** What to try when a figure is missing. */
  advice?: string;
}

export type RungStatus = Omit<RungReport, "provider" | "model">;

export function isRecent(readAtMs: number, now: number): boolean {
  return now - readAtMs <= STALE_MS && readAtMs - now <= CLOCK_SKEW_MS;
}

/** Rounded down, so that a window under the threshold never looks as if it had reached it. */
export function formatUsed(percent: number): string {
  return `${Math.floor(percent)}%`;
}

function toGauge({ label, scope, usedPercent, resetAtMs }: BoundWindow, now: number): Gauge {
  const absurd = resetAtMs !== null && Math.abs(resetAtMs - now) > LONGEST_WINDOW_MS;
  if (usedPercent === null || absurd) return { label, scope };
  return { label, scope, used: usedPercent, resetAt: resetAtMs ?? undefined };
}

function doubtAbout({ label, used, resetAt }: Gauge, now: number): string | undefined {
  if (used === undefined) return `no valid figure for the ${label} window`;
  // A window that has not started has nothing to reset.
  if (resetAt === undefined) return used === 0 ? undefined : `no reset for the ${label} window`;
  return resetAt > now ? undefined : `the ${label} window's reset is due`;
}

/** Fullest first; of those that share a label, only the fullest. */
function fullest(gauges: Gauge[]): (Gauge & { used: number })[] {
  const known = gauges.flatMap(({ used, ...rest }) =>
    used === undefined ? [] : { ...rest, used },
  );
  const sorted = known.toSorted((a, b) => b.used - a.used);
  return [...Map.groupBy(sorted, ({ label }) => label).values()].flatMap((same) => same[0] ?? []);
}

export function assessUsage(
  binding: Binding,
  readAt: number,
  threshold: number,
  now: number,
): RungStatus {
  const gauges = binding.windows.map((window) => toGauge(window, now));
  const ranked = fullest(gauges);
  // A service may report one window twice. Both bind, and one is shown.
  const shown = new Map([...gauges, ...ranked].map((gauge) => [gauge.label, gauge]));
  const tightest = ranked[0] && { label: ranked[0].label, used: ranked[0].used };
  const facts = { windows: [...shown.values()], tightest, readAt };
  if (!isRecent(readAt, now)) {
    const age = readAt > now ? "dated in the future" : `${formatDuration(now - readAt)} old`;
    return { state: "unknown", reason: `the reading is ${age}`, ...facts };
  }

  const [longest] = fullest(gauges.filter((gauge) => !doubtAbout(gauge, now)))
    .filter(({ used }) => used >= threshold)
    .toSorted((a, b) => (b.resetAt ?? 0) - (a.resetAt ?? 0));
  if (longest) {
    const { label, scope, used, resetAt } = longest;
    const reason = `${label} window ${formatUsed(used)} used`;
    return { state: "exhausted", reason, resetAt, blockingQuota: { scope, label }, ...facts };
  }
  if (binding.blocked) return { state: "exhausted", reason: binding.blocked, ...facts };

  const doubt = gauges.map((gauge) => doubtAbout(gauge, now)).find(Boolean);
  if (!doubt) return { state: "available", ...facts };
  const withheld = binding.advice && gauges.some(({ used }) => used === undefined);
  return { state: "unknown", reason: withheld ? `${doubt}; ${binding.advice}` : doubt, ...facts };
}
