// The one question that the engine asks unbidden.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { say } from "@pi-thrift/extension-kit/output";
import { readConfig, stopAsking } from "../config.ts";
import { findRepo } from "../repo/git.ts";
import { asksForWork } from "./asks-for-work.ts";

const [BUILD, ANSWER, NEVER] = ["Plan and build", "Just answer", "Just answer, and stop asking"];

export async function wantsBuild(ctx: ExtensionContext, text: string): Promise<boolean> {
  if (!asksForWork(text) || !(await readConfig(ctx)).ask) return false;
  const repo = await findRepo(ctx.cwd).catch(() => undefined);
  if (!repo) return false;
  // The first is what a second Enter chooses.
  const choice = await ctx.ui.select("Plan and build this, or just answer?", [
    ANSWER,
    BUILD,
    NEVER,
  ]);
  if (choice === NEVER) {
    await stopAsking();
    say(ctx, 'Set "ask": false in build-engine.json. /build <request> still starts a build.');
  }
  return choice === BUILD;
}
