// The editor's rows for a pool's schedule, waits and failover.
import { askNumber, type Item, pick } from "@pi-thrift/extension-kit/menu";
import { isRoundRobin } from "../routing/schedule.ts";
import { OVH_POOL, type Pool, RANGES } from "../settings.ts";
import type { PoolCursor } from "../state/ledger-notes.ts";
import { describeCycles, describeSchedule, describeSeconds } from "./describe.ts";
import type { Draft } from "./draft.ts";
import type { ScreenDeps } from "./page.ts";

export type EditorRow = Item<() => unknown>;

const SCHEDULES: Item<Pool["schedule"]>[] = [
  { label: "auto", detail: "round robin for Kilo alone, else priority", value: "auto" },
  { label: "priority", detail: "the first member that is ready", value: "priority" },
  { label: "round robin", detail: "each in turn, by weight", value: "round-robin" },
];
const FAILOVERS: Item<Pool["failover"]>[] = [
  {
    label: "provider-faults",
    detail: "on any fault but an invalid request",
    value: "provider-faults",
  },
  { label: "limits-only", detail: "on a 429 or a stall", value: "limits-only" },
];
const CYCLES: Item<boolean>[] = [
  { label: "continuous", value: false },
  { label: "a number of passes", detail: "then a pause", value: true },
];

export function optionRows(
  { ctx, name }: ScreenDeps,
  draft: Draft,
  cursor: PoolCursor | undefined,
): EditorRow[] {
  const { pool } = draft;

  async function choose<Value>(title: string, items: Item<Value>[], now: Value): Promise<Value> {
    const start = items.find(({ value }) => value === now)?.label;
    return (await pick(ctx, { title, items, start }))?.value ?? now;
  }
  async function cycles(): Promise<void> {
    const chosen = await pick(ctx, { title: "Cycles", items: CYCLES });
    if (!chosen) return;
    const passes = chosen.value
      ? await askNumber(ctx, "Passes", RANGES.cycles, pool.cycles)
      : "continuous";
    pool.cycles = passes ?? pool.cycles;
  }
  const seconds = (
    label: string,
    key: "waitSeconds" | "responseStartSeconds",
    question: string,
  ): EditorRow => ({
    label,
    detail: describeSeconds(pool[key]),
    async value() {
      const typed = await askNumber(ctx, question, RANGES[key], pool[key] ?? "the default");
      if (typed !== undefined) pool[key] = typed;
    },
  });

  const turns = isRoundRobin(pool);
  const rows: (EditorRow | false)[] = [
    name !== OVH_POOL.name && {
      label: "Schedule",
      detail: describeSchedule(pool),
      async value() {
        pool.schedule = await choose("Schedule", SCHEDULES, pool.schedule);
        if (pool.schedule !== "priority") return;
        pool.cycles = "continuous";
        draft.restart = false;
      },
    },
    turns && { label: "Cycles", detail: describeCycles(pool, cursor), value: cycles },
    turns &&
      cursor !== undefined && {
        label: "Restart passes",
        detail: draft.restart ? "yes, when applied" : "no",
        value: () => Object.assign(draft, { restart: !draft.restart }),
      },
    seconds("Wait", "waitSeconds", "Seconds to wait for a ready member"),
    seconds(
      "Stall limit",
      "responseStartSeconds",
      "Seconds that a member may go without output; 0 is off",
    ),
    {
      label: "Failover",
      detail: pool.failover,
      async value() {
        pool.failover = await choose("Hand off to the next member", FAILOVERS, pool.failover);
      },
    },
  ];
  return rows.filter((row) => !!row);
}
