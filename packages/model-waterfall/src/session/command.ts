// /waterfall
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { UserError } from "@pi-thrift/core";
import { say, warn } from "@pi-thrift/extension-kit/output";
import { showPage } from "@pi-thrift/extension-kit/pager";
import { checkRungs } from "../rungs/check.ts";
import { screenLines } from "../screens/rungs.ts";
import { createRungDeps, openUserCache, startingLevel } from "./rung-deps.ts";
import type { WaterfallSession } from "./session.ts";

export async function showWaterfall(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  { loaded, snapshot }: WaterfallSession,
): Promise<void> {
  if (!loaded.settings) throw new UserError(loaded.problem);
  if (loaded.problem) warn(ctx, loaded.problem);
  // A session that read nothing shows what Pi's logins and other sessions' readings can tell.
  const deps = createRungDeps(ctx, (model) => startingLevel(pi, model));
  const options = { cache: openUserCache(ctx), noReads: "not read in this session" };
  const rungs = snapshot.rungs ?? (await checkRungs(loaded.settings, deps, options).finished);
  const shown = { ...snapshot, rungs };
  if (ctx.mode !== "tui") return say(ctx, screenLines(shown, Date.now(), 80).join("\n"));
  await showPage(ctx, {
    title: "Model waterfall",
    lines: (width, theme) =>
      screenLines(shown, Date.now(), width, (color, text) => theme.fg(color, text)),
  });
}
