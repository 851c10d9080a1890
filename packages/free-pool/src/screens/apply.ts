// Reviews a draft, saves it, and then, as a separate matter, offers to switch to the pool.
import { find, messageOf } from "@pi-thrift/core";
import { userSettingsPath } from "@pi-thrift/extension-kit/host";
import { say, warn } from "@pi-thrift/extension-kit/output";
import { isRoundRobin } from "../routing/schedule.ts";
import { type Pool, SETTINGS_FILE } from "../settings.ts";
import { type PoolCursor, setCursor } from "../state/ledger-notes.ts";
import { savePool } from "../state/save-pool.ts";
import { unanswered } from "./costs.ts";
import { type Draft, whyNotOn } from "./draft.ts";
import { confirmPage, type ScreenDeps } from "./page.ts";
import { reviewLines } from "./review.ts";
import { askAboutAccounts } from "./services.ts";
import { offerSwitch } from "./switch.ts";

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

/** Whether the draft was saved. If not, it is still there to edit. */
export async function apply(deps: ScreenDeps, draft: Draft, cursor?: PoolCursor): Promise<boolean> {
  if (!isWhole(deps, draft.pool)) return false;
  const lines = await reviewLines(deps, draft, cursor);
  return (await confirmPage(deps.ctx, `Save pool ${deps.name}?`, lines)) && save(deps, draft);
}

function isWhole({ runtime, ctx }: ScreenDeps, pool: Pool): boolean {
  const problem = pool.enabled && whyNotOn(pool, runtime.lookup(ctx));
  if (problem) warn(ctx, `${problem} Add a service or a member, or turn the pool off.`);
  return !problem;
}

/** For a draft whose recipients the user has just been shown. */
export async function save(deps: ScreenDeps, draft: Draft): Promise<boolean> {
  const { runtime, ctx, name } = deps;
  const { extension } = runtime;
  const { pool } = draft;
  const catalog = find(extension.pi.events, "freeModels");
  if (catalog && pool.enabled) await askAboutAccounts(deps, catalog, pool);
  if (!isWhole(deps, pool)) return false;
  const saved = extension.pools.get(name);
  const path = userSettingsPath(SETTINGS_FILE);
  try {
    await runtime.roster.accept(pool.services);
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
