// Runs the gates in a checkout: before the work, after each phase, and at the end on a clean one.
import { messageOf } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { requireRunnable } from "../checkouts/preflight.ts";
import type { GateResult } from "../engine/events.ts";
import { gatesOf, isLastPhase } from "../engine/state.ts";
import { treeOf } from "../repo/objects.ts";
import { type ActionDeps, runIn } from "./deps.ts";

const [STOP, ANYWAY] = ["Stop here", "Build anyway: the plan installs it"];

async function gatesAt(deps: ActionDeps, commit: string, isClean: boolean): Promise<GateResult[]> {
  const { checkouts, signal, activity, log } = deps;
  const gates = gatesOf(log.build) ?? [];
  if (gates.length === 0) return [];
  const checkout = await (isClean ? checkouts.takeClean : checkouts.take)(commit, signal);
  try {
    const results: GateResult[] = [];
    for (const command of gates) {
      activity.update({ detail: command });
      results.push(await runIn(deps, checkout, command));
      signal.throwIfAborted();
    }
    return results;
  } finally {
    checkouts.release(checkout);
  }
}

export async function takeBaseline(deps: ActionDeps): Promise<void> {
  const { ctx, log, signal, dialog } = deps;
  const results = await gatesAt(deps, log.build.head, false);
  try {
    requireRunnable(results);
  } catch (error) {
    // Someone who has read the plan knows whether it brings the missing tool.
    const canAsk = ctx.hasUI && log.build.approval?.by === "user";
    const ask = (): Promise<string | undefined> =>
      ctx.ui.select(plainLine(messageOf(error)), [STOP, ANYWAY], { signal });
    if (!canAsk || (await dialog(ask)) !== ANYWAY) throw error;
  }
  log.record({ type: "baseline-taken", results });
}

export async function runGates(deps: ActionDeps): Promise<void> {
  const { repo, log } = deps;
  const { head, base } = log.build;
  const [before, after] = await Promise.all([
    treeOf(repo, base?.commit ?? head),
    treeOf(repo, head),
  ]);
  const results = await gatesAt(deps, head, isLastPhase(log.build));
  log.record({ type: "gates-ran", head, results, isEmpty: before === after });
}
