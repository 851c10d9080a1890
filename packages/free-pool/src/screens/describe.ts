// A pool's settings in words, as the editor, the review and the status give them.
import { plural } from "@pi-thrift/extension-kit";
import { isRoundRobin } from "../routing/schedule.ts";
import type { Member, Pool } from "../settings.ts";
import type { PoolCursor } from "../state/ledger-notes.ts";

export function describeSchedule(pool: Pool): string {
  const actual = isRoundRobin(pool) ? "round robin" : "priority";
  return pool.schedule === "auto" ? `auto (${actual})` : actual;
}

export function describeCycles({ cycles }: Pool, cursor?: PoolCursor): string {
  if (cycles === "continuous") return cycles;
  const used = cursor ? `, ${Math.min(cycles, cursor.passes)} used` : "";
  const paused = cursor && cursor.passes >= cycles ? ": paused" : "";
  return `${plural(cycles, "pass", "passes")}${used}${paused}`;
}

export function describeSeconds(seconds: number | undefined): string {
  if (seconds === undefined) return "90 s (default)";
  return seconds === 0 ? "off" : `${seconds} s`;
}

export function describeMember({ weight, thinking }: Member, pool: Pool): string {
  const parts = [
    isRoundRobin(pool) && `weight ${weight}`,
    thinking !== "default" && `thinking ${thinking}`,
  ];
  return parts.filter(Boolean).join(", ");
}

export function describeRules(pool: Pool, cursor: PoolCursor | undefined): string[] {
  const cycles = isRoundRobin(pool) ? `, ${describeCycles(pool, cursor)}` : "";
  return [
    `Schedule: ${describeSchedule(pool)}${cycles}. Failover: ${pool.failover}.`,
    `Wait: ${describeSeconds(pool.waitSeconds)}. Stall limit: ${describeSeconds(pool.responseStartSeconds)}.`,
  ];
}
