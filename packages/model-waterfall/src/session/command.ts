// /waterfall
import { clampThinkingLevel } from "@mariozechner/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { UserError } from "@pi-thrift/core/errors";
import { say, warn } from "@pi-thrift/extension-kit/output";
import { showPage } from "@pi-thrift/extension-kit/pager";
import { checkRungs } from "../rungs/check.ts";
import { screenLines } from "../screens/rungs.ts";
import type { WaterfallSettings } from "../settings.ts";
import type { RungReport } from "../snapshot.ts";
import { createRungDeps, openUserCache, startingLevel } from "./rung-deps.ts";
import type { WaterfallSession } from "./session.ts";

/** For a session that read nothing: what Pi's logins and other sessions' readings can tell. */
async function reportsFromCache(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  settings: WaterfallSettings,
): Promise<RungReport[]> {
  const deps = createRungDeps(ctx, (model) => clampThinkingLevel(model, startingLevel(pi, model)));
  const options = { cache: openUserCache(ctx), noReads: "not read in this session" };
  return checkRungs(settings, deps, options).finished;
}

export async function showWaterfall(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  { loaded, snapshot }: WaterfallSession,
): Promise<void> {
  if (!loaded.settings) throw new UserError(loaded.problem);
  if (loaded.problem) warn(ctx, loaded.problem);
  const rungs = snapshot.rungs ?? (await reportsFromCache(pi, ctx, loaded.settings));
  const shown = { ...snapshot, rungs };
  if (ctx.mode !== "tui") return say(ctx, screenLines(shown, Date.now(), 80).join("\n"));
  await showPage(ctx, {
    title: "Model waterfall",
    lines: (width, theme) =>
      screenLines(shown, Date.now(), width, (color, text) => theme.fg(color, text)),
  });
}
