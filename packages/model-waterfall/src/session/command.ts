// /waterfall
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { UserError } from "@pi-thrift/core";
import { say } from "@pi-thrift/extension-kit/output";
import { showPage } from "@pi-thrift/extension-kit/pager";
import { screenLines } from "../screens/rungs.ts";
import type { WaterfallSession } from "./session.ts";

const NO_PLAN =
  'You are signed in to no plan whose quota can be read. Run /login, or list rungs under "order" in model-waterfall.json.';

export async function showWaterfall(
  ctx: ExtensionContext,
  session: WaterfallSession,
): Promise<void> {
  if (!session.loaded.settings) throw new UserError(session.loaded.problem);
  await (await session.live())?.refresh();
  const { snapshot, loaded } = session;
  if (!loaded.settings?.order && !loaded.settings?.projectOrder && snapshot.order?.length === 0) {
    return say(ctx, NO_PLAN);
  }
  if (ctx.mode !== "tui") return say(ctx, screenLines(snapshot, Date.now(), 80).join("\n"));
  await showPage(ctx, {
    title: "Model waterfall",
    lines: (width, theme) =>
      screenLines(snapshot, Date.now(), width, (color, text) => theme.fg(color, text)),
  });
}
