// Reviews a draft, saves it, and then, as a separate matter, offers to switch to the pool.
import { messageOf, modelName, POOL_PROVIDER } from "@pi-thrift/core";
import { userSettingsPath } from "@pi-thrift/extension-kit/host";
import { say, warn } from "@pi-thrift/extension-kit/output";
import { isRoundRobin } from "../routing/schedule.ts";
import { type Pool, poolModel, SETTINGS_FILE } from "../settings.ts";
import { type PoolCursor, setCursor } from "../state/ledger-notes.ts";
import { savePool } from "../state/save-pool.ts";
import { unanswered } from "./costs.ts";
import { type Draft, whyNotOn } from "./draft.ts";
import { confirmPage, type ScreenDeps } from "./page.ts";
import { reviewLines } from "./review.ts";

async function restart({ runtime, ctx, name }: ScreenDeps): Promise<void> {
  try {
    await runtime.ledger.update((ledger) => setCursor(ledger, name));
  } catch (error) {
    warn(ctx, `The pool is saved, but its passes were not restarted. ${messageOf(error)}`, "error");
  }
}

async function askAboutBilling({ runtime, ctx, consent }: ScreenDeps, pool: Pool): Promise<void> {
  const open = unanswered(pool, runtime.lookup(ctx), consent).map(({ model }) => model);
  for (const [, [model]] of Map.groupBy(open, ({ provider }) => provider)) {
    if (model) await runtime.question.ask(ctx, model, consent, runtime.extension.closed);
  }
}

async function offerSwitch({ runtime, ctx, name }: ScreenDeps, on: boolean): Promise<void> {
  const model = poolModel(name);
  const active = ctx.model !== undefined && modelName(ctx.model) === model;
  if (!on && active) warn(ctx, `${model} is off but still selected. Choose another with /model.`);
  if (!on || active) return;
  if (!(await ctx.ui.confirm(`Use ${model} now?`, "This switches the conversation's model.")))
    return;
  try {
    // Pi works out in the background which models are available, and refuses one until it has.
    await ctx.modelRegistry.refresh({ allowNetwork: false });
    const found = ctx.modelRegistry.find(POOL_PROVIDER, name);
    if (!found || !(await runtime.extension.pi.setModel(found)))
      throw new Error("Pi does not offer it");
    say(ctx, `Pool "${name}" is saved, and the conversation now uses ${model}.`);
  } catch (error) {
    const problem = `The pool is saved, but the switch to ${model} failed: ${messageOf(error)}`;
    warn(ctx, `${problem}. Try /model.`, "error");
  }
}

/** Whether the draft was saved. If not, it is still there to edit. */
export async function apply(deps: ScreenDeps, draft: Draft, cursor?: PoolCursor): Promise<boolean> {
  const { runtime, ctx, name } = deps;
  const { extension } = runtime;
  const { pool } = draft;
  const problem = pool.enabled && whyNotOn(pool, runtime.lookup(ctx));
  if (problem) {
    warn(ctx, `${problem} Add a member, or turn the pool off.`);
    return false;
  }
  const saved = extension.pools.get(name);
  const lines = reviewLines(deps, draft, cursor);
  if (!(await confirmPage(ctx, `Save pool ${name}?`, lines))) return false;
  const path = userSettingsPath(SETTINGS_FILE);
  try {
    extension.use(await savePool(path, name, saved, pool));
  } catch (error) {
    warn(ctx, `Nothing was saved. ${messageOf(error)}`, "error");
    await extension.reload();
    return false;
  }
  say(ctx, `Saved pool "${name}" in ${path}.`);
  if (draft.restart && isRoundRobin(pool)) await restart(deps);
  if (pool.enabled) await askAboutBilling(deps, pool);
  await offerSwitch(deps, pool.enabled);
  return true;
}
