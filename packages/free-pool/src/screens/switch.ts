// Offers to switch to a pool that has been saved, and keeps it selected.
import { SettingsManager } from "@mariozechner/pi-coding-agent";
import { messageOf, modelName, POOL_PROVIDER } from "@pi-thrift/core";
import { pick } from "@pi-thrift/extension-kit/menu";
import { say, warn } from "@pi-thrift/extension-kit/output";
import { poolModel } from "../settings.ts";
import type { ScreenDeps } from "./page.ts";

/** `pi.setModel` lasts for one conversation. A default that the user chose is theirs to give up. */
async function offerDefault({ ctx, name }: ScreenDeps): Promise<string> {
  const settings = SettingsManager.create(ctx.cwd, undefined, { projectTrusted: false });
  const saved = [settings.getDefaultProvider(), settings.getDefaultModel()]
    .filter(Boolean)
    .join("/");
  if (saved && saved !== poolModel(name)) {
    const chosen = await pick(ctx, {
      title: "Start new sessions on the pool too?",
      items: [
        { label: `No, keep ${saved}`, value: false },
        { label: `Yes, make ${poolModel(name)} the default`, value: true },
      ],
    });
    if (!chosen?.value) return `New sessions start on ${saved}.`;
  }
  settings.setDefaultModelAndProvider(POOL_PROVIDER, name);
  await settings.flush();
  const [problem] = settings.drainErrors();
  return problem
    ? `It could not be saved as Pi's default: ${messageOf(problem.error)}`
    : "New sessions start on it too.";
}

export async function offerSwitch(deps: ScreenDeps, on: boolean): Promise<void> {
  const { runtime, ctx, name } = deps;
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
  } catch (error) {
    const problem = `The pool is saved, but the switch to ${model} failed: ${messageOf(error)}`;
    return warn(ctx, `${problem}. Try /model.`, "error");
  }
  say(
    ctx,
    `Pool "${name}" is saved, and the conversation now uses ${model}. ${await offerDefault(deps)}`,
  );
}
