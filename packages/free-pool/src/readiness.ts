// Answers other extensions: when a pool or a model is next ready, and how much it takes.
import { modelRef, POOL_PROVIDER, type Readiness, type Shaping } from "@pi-thrift/core";
import { accountsOf } from "@pi-thrift/core/quota/ledger";
import type { Ledger } from "@pi-thrift/core/quota/schema";
import type { Lookup } from "./connections.ts";
import { SMALLEST_NEED } from "./routing/need.ts";
import { roomOf } from "./routing/room.ts";
import { choose, soonest } from "./routing/schedule.ts";
import { standingOf } from "./routing/standing.ts";
import { isOn, newMember, newPool, type Pool } from "./settings.ts";

interface Outlook {
  pools: Map<string, Pool>;
  ledger: Ledger;
  lookup: Lookup;
  shaping: Shaping | undefined;
  /** By pool: when the request that it last gave up on could be sent. */
  outages: Map<string, number>;
}

function ceilingOf(
  { ledger, lookup }: Outlook,
  { members }: Pool,
  shaping: Shaping | undefined,
): number | undefined {
  const models = members.flatMap(({ model }) => lookup(model)?.model ?? []);
  const ceilings = models.map((model) => {
    const budget = shaping?.budget(model);
    const { inputTokens } = roomOf(ledger, model, SMALLEST_NEED, budget);
    return Math.min(inputTokens, budget ?? inputTokens);
  });
  const largest = Math.max(...ceilings);
  return Number.isFinite(largest) ? largest : undefined;
}

export function readinessOf(name: string, outlook: Outlook, now: number): Readiness | undefined {
  const { pools, ledger, lookup, outages } = outlook;
  const { provider, id } = modelRef(name);
  const isPool = provider === POOL_PROVIDER;
  if (isPool ? !isOn(pools.get(id)) : accountsOf(ledger, name).length === 0) return undefined;
  const alone: Pool = { ...newPool(), schedule: "priority", members: [newMember(name)] };
  const pool = (isPool && pools.get(id)) || alone;
  const situation = { need: SMALLEST_NEED, lookup };
  const choice = choose(pool, ledger.cursors[name], (member) =>
    standingOf(member, situation, ledger, now),
  );
  // Shaping asks about a model to work out its budget, so only a pool's answer may ask back.
  const ceilingTokens = ceilingOf(outlook, pool, isPool ? outlook.shaping : undefined);
  if (choice.kind === "none" || choice.kind === "paused")
    return { readyAtMs: undefined, ceilingTokens };
  const anyAtMs = choice.kind === "send" ? now : (soonest(choice.passed)?.untilMs ?? now);
  // A member that is ready for the smallest request may be of no use to the one that is waiting.
  return { readyAtMs: Math.max(anyAtMs, outages.get(name) ?? 0), ceilingTokens };
}
