// What /build does, and what becomes of the user's typing while a build runs.
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { UserError } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { say } from "@pi-thrift/extension-kit/output";
import { maySend } from "@pi-thrift/extension-kit/swap/callers";
import { newBuild, parseArguments } from "../arguments.ts";
import { isOver, pending } from "../engine/next.ts";
import { Cancelled, Paused } from "../errors.ts";
import { STATUS_KEY } from "../names.ts";
import { findRepo } from "../repo/git.ts";
import { isLocked } from "../repo/lock.ts";
import { checkSetup } from "../run/check.ts";
import { begin, latestLog, resume, undo, unfinishedLog } from "../run/start.ts";
import { activityOf, progressRows } from "../screens/progress.ts";
import { reportText } from "../screens/report.ts";
import { type Message, withoutBuilds } from "../session/transcript.ts";
import { Builds } from "./builds.ts";

const MAX_REMARK_LENGTH = 4_000;
const CALLS_MODELS = new Set(["start", "resume", "check"]);

export interface Commands {
  run(args: string, ctx: ExtensionContext): Promise<void>;
  /** Whether the build started. */
  start(request: string, ctx: ExtensionContext): Promise<boolean>;
  /** Whether a running build took the text. */
  steer(text: string, images: number): boolean;
  context(messages: Message[]): Message[];
  close(): Promise<void>;
}

export function createCommands(pi: ExtensionAPI): Commands {
  const builds = new Builds(pi);

  async function describe(ctx: ExtensionContext, verb: "status" | "report"): Promise<string> {
    const repo = await findRepo(ctx.cwd);
    const { build } = builds.running ?? latestLog(repo);
    const live = !isOver(build) && (builds.running !== undefined || (await isLocked(repo)));
    if (verb === "report" && !live) return reportText(build);
    const rows = progressRows(build, Number.POSITIVE_INFINITY).map(({ text }) => text);
    if (isOver(build)) return [reportText(build).split("\n", 1)[0], ...rows].join("\n");
    const activity = activityOf(build, pending(build));
    const headline = live
      ? `Running${builds.running ? "" : " in another Pi"}: ${activity}`
      : `Stopped at: ${activity}\n${plainLine(build.stopped ?? "It was interrupted.")} Go on with /build resume.`;
    return [headline, ...rows].join("\n");
  }

  async function run(args: string, ctx: ExtensionContext): Promise<void> {
    const wanted = parseArguments(args);
    if (CALLS_MODELS.has(wanted.verb) && !(await maySend(pi, ctx))) {
      if (ctx.mode === "tui") ctx.ui.setEditorText(`/build ${args}`);
      return;
    }
    switch (wanted.verb) {
      case "start":
        return builds.launch(ctx, wanted.yes, (deps) => begin(deps, wanted));
      case "resume":
        return builds.launch(ctx, wanted.yes, resume);
      case "status":
      case "report":
        return say(ctx, await describe(ctx, wanted.verb));
      case "pause":
        if (!builds.running) throw new UserError("No build is running in this session.");
        return builds.stop(new Paused());
      case "cancel":
        if (builds.running) return builds.stop(new Cancelled());
        return builds.exclusively(ctx, async ({ repo }) => {
          const log = unfinishedLog(repo);
          log.record({ type: "cancelled" });
          say(ctx, reportText(log.build));
        });
      case "undo":
        if (builds.running) await builds.stop(new Paused());
        return builds.exclusively(ctx, async ({ repo }) => say(ctx, await undo(repo)));
      case "check":
        return builds.exclusively(ctx, async (deps) => {
          ctx.ui.setStatus(STATUS_KEY, "checking");
          const { ok, text } = await checkSetup(deps).finally(() =>
            ctx.ui.setStatus(STATUS_KEY, undefined),
          );
          say(ctx, text);
          if (!ok && !ctx.hasUI) process.exitCode = 1;
        });
    }
  }

  return {
    run,
    async start(request, ctx) {
      const wanted = newBuild(request.trim());
      if (!(await maySend(pi, ctx))) return false;
      await builds.launch(ctx, false, (deps) => begin(deps, wanted));
      return builds.running !== undefined;
    },
    steer(text, images) {
      const { running, router } = builds;
      if (!running) return false;
      if (images > 0)
        throw new UserError("A build cannot take an image. Save it, and name the file.");
      if (text.length > MAX_REMARK_LENGTH) {
        throw new UserError("That is over the limit of 4,000 characters for steering a build.");
      }
      running.record({ type: "said", text });
      router?.current?.tell(`The user says: ${text}`);
      running.display.note(`Passed on to the build: ${plainLine(text, 200)}`);
      return true;
    },
    context: (messages) => builds.router?.current?.context(messages) ?? withoutBuilds(messages),
    close: () => builds.stop(new Paused("Pi's session ended.")),
  };
}
