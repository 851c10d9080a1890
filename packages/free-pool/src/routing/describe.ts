// Phrases that reports, errors and screens share.
import { MINUTE_MS } from "@pi-thrift/core";
import { formatDuration, formatMoment } from "@pi-thrift/extension-kit";
import { CAUSES } from "@pi-thrift/quota/refusals/kinds";
import type { Refusal } from "@pi-thrift/quota/refusals/refusal";
import type { Obstacle } from "./schedule.ts";

const SOON_MS = 10 * MINUTE_MS;

/** "now", "in 26s" or "at 14:05". */
export function formatWhen(atMs: number, now: number): string {
  if (atMs <= now) return "now";
  return atMs - now < SOON_MS
    ? `in ${formatDuration(atMs - now)}`
    : `at ${formatMoment(atMs, now)}`;
}

export function describeObstacle(obstacle: Obstacle, now: number): string {
  if (obstacle.kind === "skip") return obstacle.cause;
  if (obstacle.cause === CAUSES.auth) return `${obstacle.cause}, run /login`;
  const when = formatWhen(obstacle.untilMs, now);
  return `${obstacle.cause}, ${obstacle.guessed ? `end unknown, next try ${when}` : `back ${when}`}`;
}

export function describeRefusal({ kind, status }: Pick<Refusal, "kind" | "status">): string {
  return status ? `${CAUSES[kind]} (${status})` : CAUSES[kind];
}
