// A pool while it is being edited, and the rules about what may be in one.
import type { FreeModel } from "@pi-thrift/core/contracts";
import type { Lookup } from "../connections.ts";
import { type Member, mayJoin, newMember, newPool, OVH_POOL, type Pool } from "../settings.ts";

const PROPOSED_PER_SERVICE = 3;
/** Pi's own prompt, a few files and a reply do not fit in less. */
const PROPOSED_WINDOW_TOKENS = 32_000;

export interface Draft {
  pool: Pool;
  /** Whether saving begins the round robin again from its first pass. */
  restart: boolean;
}

export function newDraft(name: string, saved: Pool | undefined): Draft {
  const pool = structuredClone(saved) ?? newPool();
  return {
    pool: name === OVH_POOL.name ? { ...pool, schedule: "priority" } : pool,
    restart: false,
  };
}

export function setSchedule(draft: Draft, schedule: Pool["schedule"]): void {
  draft.pool.schedule = schedule;
  if (schedule !== "priority") return;
  draft.pool.cycles = "continuous";
  draft.restart = false;
}

/** Why the pool cannot be on, if it cannot. */
export function whyNotOn({ members }: Pool, lookup: Lookup): string | undefined {
  const usable = members.filter(({ model }) => lookup(model)).length;
  return usable >= 2
    ? undefined
    : `A pool needs two different chat models to be on, and this has ${usable}.`;
}

/**
 * The best few of each free service: a service's models can share one limit and go down together.
 * A keyed model is never proposed.
 */
export function propose(name: string, catalog: FreeModel[], lookup: Lookup): Member[] {
  const taken = new Map<string, number>();
  const proposed: Member[] = [];
  for (const { name: model, service, tools } of catalog) {
    const count = taken.get(service) ?? 0;
    if (count >= PROPOSED_PER_SERVICE || !tools || !mayJoin(name, model)) continue;
    if ((lookup(model)?.model.contextWindow ?? 0) < PROPOSED_WINDOW_TOKENS) continue;
    taken.set(service, count + 1);
    proposed.push(newMember(model));
  }
  return proposed;
}
