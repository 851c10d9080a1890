// What /build does.
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { messageOf, UserError } from "@pi-thrift/core";
import { plainLine, plainText } from "@pi-thrift/extension-kit";
import { say, warn } from "@pi-thrift/extension-kit/output";
import { showPage } from "@pi-thrift/extension-kit/pager";
import { maySend } from "@pi-thrift/extension-kit/swap/callers";
import { type NewBuild, newBuild, parseArguments } from "../arguments.ts";
import { sweepCheckouts } from "../checkouts/checkouts.ts";
import { isOver } from "../engine/next.ts";
import { type Build, nameOf } from "../engine/state.ts";
import { Cancelled, Paused } from "../errors.ts";
import { STATUS_KEY } from "../names.ts";
import { findRepo, type Repo } from "../repo/git.ts";
import { isBuildLocked } from "../repo/lock.ts";
import { buildsIn, type Log, openLog } from "../repo/log.ts";
import { checkSetup } from "../run/check.ts";
import type { BuildDeps } from "../run/deps.ts";
import { begin, resume } from "../run/start.ts";
import { activityLine } from "../screens/display.ts";
import { listLines, nextActivity, progressRows } from "../screens/progress.ts";
import { reportText } from "../screens/report.ts";
import { Builds } from "./builds.ts";
import { type Choice, chooseBuild } from "./choose.ts";
import { diff, discard, merge, undo, unmerged } from "./finish.ts";
import { runningBuild, steer, watchBuild } from "./steer.ts";

const CALLS_MODELS = new Set(["start", "resume", "check"]);
const ENDED = "The last build has ended. See it with /build report.";

export interface Commands {
  run(args: string, ctx: ExtensionContext): Promise<void>;
  /** Whether the build started. */
  start(request: string, ctx: ExtensionContext): Promise<boolean>;
  isBuilding(): boolean;
  close(): Promise<void>;
}

function newId(): string {
  return crypto.randomUUID().slice(0, 8);
}

function isOpen({ discarded, mergedInto }: Build): boolean {
  return !discarded && !mergedInto;
}

async function cancel(_deps: BuildDeps, log: Log): Promise<string> {
  if (isOver(log.build)) throw new UserError("That build has ended. See it with /build report.");
  log.record({ type: "cancelled" });
  return reportText(log.build);
}

async function showDiff(ctx: ExtensionContext, repo: Repo, build: Build): Promise<void> {
  const text = await diff(repo, build);
  if (ctx.mode !== "tui") return say(ctx, text);
  await showPage(ctx, {
    title: `What ${nameOf(build)} changes`,
    lines: (_width, theme) =>
      plainText(text)
        .split("\n")
        .map((line) =>
          /^[+-]/.test(line) ? theme.fg(line[0] === "+" ? "success" : "error", line) : line,
        ),
  });
}

export function createCommands(pi: ExtensionAPI): Commands {
  const builds = new Builds(pi);
  const isHere = ({ opening }: Build): boolean => builds.running.has(opening.id);
  const isLive = async (repo: Repo, build: Build): Promise<boolean> =>
    !isOver(build) && (isHere(build) || (await isBuildLocked(repo, build.opening.id)));

  async function repoOf(ctx: ExtensionContext): Promise<Repo> {
    const repo = await findRepo(ctx.cwd);
    await sweepCheckouts(repo).catch((error) => warn(ctx, messageOf(error)));
    return repo;
  }

  async function pick(
    ctx: ExtensionContext,
    name?: string,
    choice?: Choice,
  ): Promise<[Repo, Build]> {
    const repo = await repoOf(ctx);
    const found = buildsIn(repo.stateDir);
    const build = chooseBuild(found, name, choice);
    // The build that was meant may be one of these.
    if (!name) for (const problem of found.problems) warn(ctx, problem);
    return [repo, build];
  }

  /** What is running in this session comes before what is not. */
  function hereOr(choice: Choice): Choice {
    return builds.running.size > 0 ? { ...choice, fits: isHere } : choice;
  }

  async function describe(repo: Repo, build: Build, verb: "status" | "report"): Promise<string> {
    const live = await isLive(repo, build);
    if (verb === "report" && !live) return reportText(build);
    const activities = builds.running.get(build.opening.id)?.display.activities;
    const running = activities?.flatMap(({ task }) => task ?? []) ?? [];
    const rows = progressRows(build, running).map(({ text }) => text);
    if (isOver(build)) return [reportText(build).split("\n", 1)[0], ...rows].join("\n");
    const headlines = activities?.length
      ? activities.map((activity) => `Running: ${activityLine(activity)}`)
      : live
        ? [`Running${activities ? "" : " in another Pi"}: ${nextActivity(build)}`]
        : [
            `Stopped at: ${nextActivity(build)}`,
            `${plainLine(build.stopped ?? "It was interrupted.")} Go on with /build resume ${nameOf(build)}.`,
          ];
    return [...headlines, ...rows].join("\n");
  }

  async function list(ctx: ExtensionContext): Promise<void> {
    const repo = await repoOf(ctx);
    const { builds: all, problems } = buildsIn(repo.stateDir);
    const rows = await Promise.all(
      all.map(async (build) => ({ build, isLive: await isLive(repo, build) })),
    );
    say(ctx, listLines(rows).join("\n") || "There are no builds in this working tree.");
    for (const problem of problems) warn(ctx, problem);
  }

  /** Stops the build with `stop` if it is running here, and then does the job under its lock. */
  async function change(
    ctx: ExtensionContext,
    { opening, number }: Build,
    job: (deps: BuildDeps, log: Log) => Promise<string>,
    stop?: Error,
  ): Promise<void> {
    if (stop) await builds.stop(stop, opening.id);
    await builds.holding(ctx, opening.id, async (deps) =>
      say(ctx, await job(deps, openLog(deps.repo.stateDir, number))),
    );
  }

  function start(ctx: ExtensionContext, wanted: NewBuild): Promise<boolean> {
    const id = newId();
    return builds.launch(ctx, id, wanted.yes, (deps) => begin(deps, wanted, id));
  }

  async function goOn(ctx: ExtensionContext, yes: boolean, name?: string): Promise<boolean> {
    const fits = (build: Build): boolean => !isOver(build) && !isHere(build);
    const none = builds.running.size > 0 ? "The build is running." : ENDED;
    const [, { opening, number }] = await pick(ctx, name, { fits, none });
    return builds.launch(ctx, opening.id, yes, async (deps) => {
      const log = openLog(deps.repo.stateDir, number);
      await resume(deps, log);
      return log;
    });
  }

  async function check(ctx: ExtensionContext): Promise<void> {
    const id = newId();
    await builds.holding(ctx, id, async (deps) => {
      ctx.ui.setStatus(STATUS_KEY, "checking");
      const { ok, text } = await checkSetup(deps, id).finally(() =>
        ctx.ui.setStatus(STATUS_KEY, undefined),
      );
      say(ctx, text);
      if (!ok && !ctx.hasUI) process.exitCode = 1;
    });
  }

  async function run(args: string, ctx: ExtensionContext): Promise<void> {
    const wanted = parseArguments(args);
    if (CALLS_MODELS.has(wanted.verb) && !(await maySend(pi, ctx))) {
      if (ctx.mode === "tui") ctx.ui.setEditorText(`/build ${args}`);
      return;
    }
    if (wanted.verb === "start") return void (await start(ctx, wanted));
    if (wanted.verb === "steer") return steer(ctx, builds, wanted.text);
    const { verb, name } = wanted;
    switch (verb) {
      case "resume":
        return void (await goOn(ctx, wanted.yes, name).catch((error) => builds.refuse(ctx, error)));
      case "list":
        return list(ctx);
      case "check":
        return check(ctx);
      case "watch":
        return watchBuild(ctx, builds, name);
      case "status":
      case "report":
        return say(ctx, await describe(...(await pick(ctx, name, hereOr({}))), verb));
      case "pause":
        return builds.stop(new Paused(), runningBuild(builds, verb, name).log.build.opening.id);
      case "cancel": {
        const choice = hereOr({ fits: (build) => !isOver(build), none: ENDED, verb });
        const [, build] = await pick(ctx, name, choice);
        if (isHere(build)) return builds.stop(new Cancelled(), build.opening.id);
        return change(ctx, build, cancel);
      }
      case "undo": {
        const [, build] = await pick(ctx, name, builds.running.size > 0 ? hereOr({ verb }) : {});
        return change(ctx, build, undo, new Paused());
      }
      case "diff": {
        const fits = ({ published, discarded }: Build): boolean => !!published && !discarded;
        return showDiff(ctx, ...(await pick(ctx, name, { fits, none: "No build has a branch." })));
      }
      case "merge": {
        // Those that the user has merged or deleted by hand do not count.
        const repo = await findRepo(ctx.cwd);
        const left = await unmerged(repo, buildsIn(repo.stateDir).builds);
        const fits = (build: Build): boolean => isOpen(build) && left.includes(build.number);
        const [, build] = await pick(ctx, name, {
          fits,
          none: "No build has anything left to merge here.",
          verb,
        });
        return change(ctx, build, merge);
      }
      case "discard": {
        const none = "No build is left to discard. Name one from /build list.";
        const [, build] = await pick(ctx, name, { fits: isOpen, none, verb });
        return change(ctx, build, discard, new Cancelled());
      }
    }
  }

  return {
    run,
    async start(request, ctx) {
      const wanted = newBuild(request.trim());
      return (await maySend(pi, ctx)) && start(ctx, wanted);
    },
    isBuilding: () => builds.running.size > 0,
    close: () => builds.stop(new Paused("Pi's session ended.")),
  };
}
