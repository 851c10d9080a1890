// Makes the startup choice in a live session: check the rungs, switch at most once, and say so.

import { existsSync } from "node:fs";
import { type ModelThinkingLevel, modelsAreEqual } from "@mariozechner/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { modelName } from "@pi-thrift/core";
import { isOffline, projectSettingsPath, userSettingsPath } from "@pi-thrift/extension-kit/host";
import { piFlags } from "@pi-thrift/extension-kit/pi/process";
import { unchosenModel } from "@pi-thrift/extension-kit/swap/callers";
import { type Choice, checkRungs } from "../rungs/check.ts";
import type { AnyModel } from "../rungs/rung.ts";
import { showFooter, showNotice } from "../screens/notice.ts";
import { SETTINGS_FILE, type WaterfallSettings } from "../settings.ts";
import type { Snapshot } from "../snapshot.ts";
import { createRungDeps, openUserCache, startingLevel } from "./rung-deps.ts";

/** What the startup choice shares with its session. */
export interface ChoiceState {
  snapshot: Snapshot;
  turnSent: boolean;
  switching?: Promise<Outcome>;
  ended: AbortSignal;
  /** The session's entries when it started. Later ones are what the user has done since. */
  entryCount: number;
}

type Outcome = Pick<Snapshot, "status" | "note" | "physical">;

function overtaken(how: string): Outcome {
  return { status: "aside", note: `${how} while quotas were being read` };
}

/** Someone with no subscription and no settings should not be warned at every start. */
function hasUseForWaterfall(ctx: ExtensionContext): boolean {
  const files = [userSettingsPath(SETTINGS_FILE), projectSettingsPath(ctx, SETTINGS_FILE)];
  const { modelRegistry } = ctx;
  return (
    files.some((path) => path !== undefined && existsSync(path)) ||
    modelRegistry.getAvailable().some((model) => modelRegistry.isUsingOAuth(model))
  );
}

/** Resolves when every read is over, which may be well after the switch. */
export async function chooseModel(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  settings: WaterfallSettings,
  progress: ChoiceState,
): Promise<void> {
  // Entries also show a user who picked the current model again, for which Pi sends no event.
  function userMade(change: "model_change" | "thinking_level_change"): boolean {
    const since = ctx.sessionManager.getEntries().slice(progress.entryCount);
    return since.some(({ type }) => type === change);
  }

  function levelFor(model: AnyModel): ModelThinkingLevel {
    const settled = userMade("thinking_level_change") || modelsAreEqual(model, ctx.model);
    const asked = settled ? pi.getThinkingLevel() : piFlags().thinking;
    return startingLevel(pi, model, asked);
  }

  async function switchTo({ model, quotaVariant }: Choice): Promise<Outcome> {
    const thinkingLevel = levelFor(model);
    // Selecting the model that Pi swapped in makes it the user's choice.
    const selected = modelsAreEqual(model, ctx.model) && !unchosenModel(pi, ctx);
    if (!selected && !(await pi.setModel(model).catch(() => false))) {
      return { status: "aside", note: `Pi would not switch to ${modelName(model)}` };
    }
    // A switch resets the level, and the quota that was checked is this level's.
    pi.setThinkingLevel(thinkingLevel);
    const physical = { provider: model.provider, id: model.id, thinkingLevel, quotaVariant };
    return { status: "chosen", physical };
  }

  function settle(choice: Choice | undefined): Outcome | Promise<Outcome> {
    if (userMade("model_change")) return overtaken("you chose a model");
    if (progress.turnSent) return overtaken("you sent a message");
    if (!choice) return { status: "none" };
    progress.switching = switchTo(choice);
    return progress.switching;
  }

  function publish(change: Partial<Snapshot>): void {
    progress.snapshot = { ...progress.snapshot, ...change, observedAt: Date.now() };
    if (settings.footer) showFooter(ctx, progress.snapshot);
  }

  const { decision, finished } = checkRungs(settings, createRungDeps(ctx, levelFor), {
    cache: openUserCache(ctx),
    signal: progress.ended,
    noReads: isOffline() ? "not read, since PI_OFFLINE is set" : undefined,
    onReports: (rungs) => publish({ rungs, rungsObservedAt: Date.now() }),
  });
  const { choice, skipped } = await decision;
  if (!progress.ended.aborted) {
    publish({ ...(await settle(choice)), skipped });
    if (choice || hasUseForWaterfall(ctx)) showNotice(ctx, progress.snapshot);
  }
  await finished;
}
