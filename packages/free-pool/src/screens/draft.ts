// A pool while it is being edited, and the rules about what may be in one.
import { find } from "@pi-thrift/core";
import type { Lookup } from "../connections.ts";
import { trainingBlock } from "../consent/rules.ts";
import { type Member, mayJoin, newMember, newPool, OVH_POOL, type Pool } from "../settings.ts";
import type { ScreenDeps } from "./page.ts";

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
export function propose({ runtime, ctx, consent, name }: ScreenDeps): Member[] {
  const catalog = find(runtime.extension.pi.events, "freeModels")?.list() ?? [];
  const lookup = runtime.lookup(ctx);
  const taken = new Map<string, number>();
  const proposed: Member[] = [];
  for (const { name: model, service, tools } of catalog) {
    const count = taken.get(service) ?? 0;
    if (count >= PROPOSED_PER_SERVICE || !tools || !mayJoin(name, model)) continue;
    const connection = lookup(model);
    if (!connection || trainingBlock(connection, consent)) continue;
    if (connection.model.contextWindow < PROPOSED_WINDOW_TOKENS) continue;
    taken.set(service, count + 1);
    proposed.push(newMember(model));
  }
  return proposed;
}
