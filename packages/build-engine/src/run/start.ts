// The ways into a build's log: a new request, a resume, an undo. Each needs the working tree's lock.

import { UserError } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { warn } from "@pi-thrift/extension-kit/output";
import type { NewBuild } from "../arguments.ts";
import type { BuildRequest } from "../engine/events.ts";
import { isOver, pending } from "../engine/next.ts";
import { modelFor } from "../models/roles.ts";
import { approvedGates } from "../repo/approved-gates.ts";
import { commitUndo, isUnrecorded, keepStaged, placeOf, requirePlace } from "../repo/commits.ts";
import type { Repo } from "../repo/git.ts";
import { createLog, type Log, logsIn } from "../repo/log.ts";
import { descendsFrom, positionOf, requireBuildable } from "../repo/worktree.ts";
import { reportText } from "../screens/report.ts";
import { askToCarry } from "./approval.ts";
import { limitsOf } from "./building.ts";
import type { BuildDeps } from "./deps.ts";

export function latestLog(repo: Repo): Log {
  const log = logsIn(repo.stateDir).next().value;
  if (!log)
    throw new UserError("There is no build in this working tree. Start one: /build <request>.");
  return log;
}

export function unfinishedLog(repo: Repo): Log {
  const log = latestLog(repo);
  if (isOver(log.build))
    throw new UserError("The last build has ended. See it with /build report.");
  return log;
}

function gatesFor(
  { ctx, config, repo }: BuildDeps,
  { gates, yes }: NewBuild,
): BuildRequest["gates"] {
  if (gates.length > 0) return { commands: gates, from: "user" };
  const own: BuildRequest["gates"] = config.gates && { commands: config.gates, from: "user" };
  const commands = config.projectGates;
  if (!commands?.length) return own;
  if (yes && own && !new Set(commands).isSubsetOf(new Set(approvedGates(repo.stateDir)))) {
    warn(ctx, "No one has approved this project's gates, so your own are used.");
    return own;
  }
  return { commands, from: "project" };
}

/** A plan that was never approved gives way to a new request. Work that has begun needs a yes. */
async function mayReplace({ ctx, signal }: BuildDeps, { build }: Log): Promise<boolean> {
  if (!build.approval) return true;
  const question = `"${plainLine(build.opening.request, 80)}" is unfinished. Its branch keeps its commits.`;
  return ctx.hasUI && ctx.ui.confirm("Cancel the last build?", question, { signal });
}

export async function begin(deps: BuildDeps, wanted: NewBuild): Promise<Log> {
  const { repo } = deps;
  const { branch } = await requireBuildable(repo);
  modelFor(deps, "planner");
  modelFor(deps, "builder");
  const last = logsIn(repo.stateDir).next().value;
  if (last && !isOver(last.build) && !(await mayReplace(deps, last))) {
    throw new UserError("The last build is unfinished. Use /build resume or /build cancel.");
  }
  const carry = await askToCarry(deps);
  last?.record({ type: "cancelled" });
  const before = branch?.startsWith("build")
    ? logsIn(repo.stateDir).find(({ build }) => build.start && build.approval?.branch === branch)
        ?.build
    : undefined;
  const log = await createLog(repo.stateDir, {
    type: "requested",
    id: crypto.randomUUID().slice(0, 8),
    request: wanted.request,
    yes: wanted.yes,
    folder: repo.folder,
    gates: gatesFor(deps, wanted),
    previous: before?.approval && {
      branch: before.approval.branch,
      origin: before.approval.origin,
      report: `It was asked: ${plainLine(before.opening.request, 600)}\n${reportText(before)}`,
    },
  });
  if (carry) log.record({ type: "carry-allowed" });
  return log;
}

/** HEAD, if the user has added commits of their own to the build's branch. */
async function addedByUser(repo: Repo, { build }: Log): Promise<string | undefined> {
  if (!build.approval) return undefined;
  const place = placeOf({ repo, build });
  const { head, branch } = await positionOf(repo);
  // A step that was committed just before a kill is taken up by the commit that is still due.
  if (pending(build).kind === "commit" && (await isUnrecorded(place, "step"))) return undefined;
  const added = head !== place.head && (await descendsFrom(repo, place.head));
  // A build that stopped at uncommitted changes goes on from the commit that the user made of them.
  if (!build.start)
    return added && [place.branch, build.approval.origin].includes(branch) ? head : undefined;
  await requirePlace(added ? { ...place, head } : place);
  return added ? head : undefined;
}

export async function resume(deps: BuildDeps): Promise<Log> {
  const { repo } = deps;
  const log = unfinishedLog(repo);
  const { folder } = log.build.opening;
  if (folder !== repo.folder) {
    throw new UserError(`The build was started in ${repo.root}/${folder}. Resume it from there.`);
  }
  await requireBuildable(repo);
  const { start, stopped, work } = log.build;
  log.record({ type: "resumed", head: await addedByUser(repo, log) });
  // After a kill or a refused commit, what is staged is the build's own.
  if (start && stopped !== undefined && work.refusals.length === 0) {
    const head = await keepStaged(placeOf({ repo, build: log.build }), limitsOf(deps));
    if (head !== log.build.head) log.record({ type: "resumed", head });
  }
  return log;
}

export async function undo(repo: Repo): Promise<string> {
  const log = latestLog(repo);
  const { undoable, progress, cancelled } = log.build;
  const [last, done] = [undoable.at(-1), progress.done.at(-1)];
  if (!last || !done || cancelled) throw new UserError("There is no step to undo.");
  const { head, ignored } = await commitUndo(
    placeOf({ repo, build: log.build }),
    last.head,
    done.title,
  );
  const how =
    head === log.build.head
      ? "It had changed nothing."
      : `To get it back: git revert ${head.slice(0, 8)}.`;
  log.record({ type: "undone", head, ignored });
  return `Undid "${plainLine(done.title)}". ${how} To build it again: /build resume.`;
}
