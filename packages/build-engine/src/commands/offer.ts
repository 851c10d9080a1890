// The two things that the engine says unasked: its one question, and that a build is unfinished.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { load, plainLine } from "@pi-thrift/extension-kit";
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

/** What to tell a user who starts Pi where a build was left unfinished. */
export async function reminder(cwd: string): Promise<string | undefined> {
  const repo = await findRepo(cwd);
  const [{ logsIn }, { isOver, pending }] = await Promise.all([
    load(() => import("../repo/log.ts")),
    load(() => import("../engine/next.ts")),
  ]);
  const build = logsIn(repo.stateDir).next().value?.build;
  if (!build || isOver(build)) return undefined;
  const state =
    pending(build).kind === "approve" ? "has a plan waiting for approval" : "is unfinished";
  return `The build "${plainLine(build.opening.request, 60)}" ${state}. See /build status, or go on with /build resume.`;
}
