// A pool while it is being edited, and the rules about what may be in one.
import type { Lookup } from "../connections.ts";
import { newPool, OVH_POOL, type Pool } from "../settings.ts";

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

/** Why the pool cannot be on, if it cannot. */
export function whyNotOn({ members, services }: Pool, lookup: Lookup): string | undefined {
  const usable = members.filter(({ model }) => lookup(model)).length;
  return usable >= 2 || services.length > 0
    ? undefined
    : `With no service, a pool needs two different chat models to be on, and this has ${usable}.`;
}
