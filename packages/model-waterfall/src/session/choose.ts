// Makes the startup choice in a live session: check the rungs, switch at most once, and say so.

import { type ModelThinkingLevel, modelsAreEqual } from "@mariozechner/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { modelName } from "@pi-thrift/core";
import { say, warn } from "@pi-thrift/extension-kit/output";
import { piFlags } from "@pi-thrift/extension-kit/pi/process";
import { unchosenModel } from "@pi-thrift/extension-kit/swap/callers";
import { type Choice, checkRungs, type Decision } from "../rungs/check.ts";
import { orderOf, ownPlans, rungOf } from "../rungs/order.ts";
import { passedAmong } from "../rungs/passed.ts";
import type { AnyModel } from "../rungs/rung.ts";
import { noticeText, unreadText } from "../screens/notice.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Checks, SessionState } from "./checks.ts";
import { recordPlacement } from "./placement.ts";
import { createRungDeps, startingLevel } from "./rung-deps.ts";

/** What the startup choice shares with its session. */
export interface ChoiceState extends SessionState {
  turnSent: boolean;
  switching?: Promise<Outcome>;
}

type Outcome = Pick<Snapshot, "status" | "note" | "physical">;

function overtaken(how: string): Outcome {
  return { status: "aside", note: `${how} while quotas were being read` };
}

/** Resolves when every read is over, which may be well after the switch. */
export async function chooseModel(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  { settings, options, publish }: Checks,
  progress: ChoiceState,
): Promise<void> {
  const deps = createRungDeps(ctx, levelFor);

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

  async function switchTo({ rung, model, quotaVariant }: Choice): Promise<Outcome> {
    const thinkingLevel = levelFor(model);
    // Selecting the model that Pi swapped in makes it the user's choice.
    const selected = modelsAreEqual(model, ctx.model) && !unchosenModel(pi, ctx);
    if (!selected && !(await pi.setModel(model).catch(() => false))) {
      return { status: "aside", note: `Pi would not switch to ${modelName(model)}` };
    }
    // A switch resets the level, and the quota that was checked is this level's.
    pi.setThinkingLevel(thinkingLevel);
    const physical = { provider: model.provider, id: model.id, thinkingLevel, quotaVariant };
    const order = orderOf(settings, deps);
    const passed = passedAmong(order.slice(0, order.indexOf(rung)), progress.snapshot.rungs ?? []);
    recordPlacement(pi, { model: modelName(model), moved: false, passed, left: {} });
    return { status: "chosen", physical };
  }

  function settle(choice: Choice | undefined): Outcome | Promise<Outcome> {
    if (userMade("model_change")) return overtaken("you chose a model");
    if (progress.turnSent) return overtaken("you sent a message");
    if (!choice) return { status: "none" };
    progress.switching = switchTo(choice);
    return progress.switching;
  }

  function announce({ choice, skipped, absent, barred }: Decision): void {
    const { snapshot } = progress;
    if (choice || skipped.length > absent.length) {
      const text = noticeText(snapshot, Date.now(), choice ? [...absent, ...barred] : absent);
      (snapshot.status === "none" ? warn : say)(ctx, text);
      return;
    }
    // Nothing was read. That needs a word only if Pi has not started on the user's plan by itself.
    const plans = ownPlans(deps).filter((id) => !absent.includes(id));
    if (settings.order || settings.projectOrder || (ctx.model && rungOf(ctx.model, deps))) return;
    if (plans[0]) say(ctx, unreadText(plans[0]));
  }

  const { decision, finished } = checkRungs(settings, deps, {
    ...(await options()),
    onReports: (rungs) => publish({ rungs, rungsObservedAt: Date.now() }),
  });
  const decided = await decision;
  if (!progress.ended.aborted) {
    publish({ ...(await settle(decided.choice)), skipped: decided.skipped });
    announce(decided);
  }
  await finished;
}
