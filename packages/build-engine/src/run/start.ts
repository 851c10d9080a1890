// The ways into a build's log: a new request, and a resume.
import { UserError } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { warn } from "@pi-thrift/extension-kit/output";
import type { NewBuild } from "../arguments.ts";
import { forgetBuild } from "../checkouts/checkouts.ts";
import { requireCommittable } from "../checkouts/preflight.ts";
import type { Commands } from "../engine/events.ts";
import { isOver, pending } from "../engine/next.ts";
import { type Build, nameOf } from "../engine/state.ts";
import { modelFor } from "../models/roles.ts";
import { branchHead } from "../repo/branch.ts";
import type { Repo } from "../repo/git.ts";
import { isBuildLocked } from "../repo/lock.ts";
import { buildsIn, createLog, type Log, openLog, pruneLogs } from "../repo/log.ts";
import { isAncestor } from "../repo/objects.ts";
import { reportText } from "../screens/report.ts";
import { mayRun } from "./base.ts";
import { type BuildDeps, limitsOf } from "./deps.ts";
import { leaveUserFolder } from "./version-1.ts";

/** The project's, unless no one is there to approve them and the user has their own. */
function choose(
  { ctx, repo }: BuildDeps,
  what: string,
  yes: boolean,
  own: string[] | undefined,
  theirs: string[] | undefined,
): Commands | undefined {
  const user: Commands | undefined = own && { commands: own, from: "user" };
  if (!theirs?.length) return user;
  const project: Commands = { commands: theirs, from: "project" };
  if (!yes || !user || mayRun(repo, project)) return project;
  warn(ctx, `No one has approved this project's ${what}, so your own are used.`);
  return user;
}

/** A build whose gates could not run has spent nothing, and the next request is its correction. */
async function dropFalseStarts(repo: Repo, builds: Build[]): Promise<void> {
  for (const build of builds) {
    const isFalseStart = build.stopped && build.revisions.length === 0 && !build.cancelled;
    if (!isFalseStart || pending(build)[0]?.kind !== "baseline") continue;
    if (!(await isBuildLocked(repo, build.opening.id)))
      openLog(repo.stateDir, build.number).record({ type: "discarded" });
  }
}

export async function begin(deps: BuildDeps, wanted: NewBuild, id: string): Promise<Log> {
  const { repo, config } = deps;
  const { request, yes } = wanted;
  const { branch, head } = await requireCommittable(repo, limitsOf(deps));
  modelFor(deps, "planner");
  modelFor(deps, "builder");
  const { builds } = buildsIn(repo.stateDir);
  for (const { opening } of pruneLogs(repo.stateDir, builds)) await forgetBuild(repo, opening.id);
  await dropFalseStarts(repo, builds);
  const before = builds.find(
    (build) =>
      build.progress.done.length > 0 && (build.published?.branch === branch || build.head === head),
  );
  const setup = config.setup?.length ? config.setup : undefined;
  return createLog(repo.stateDir, {
    type: "requested",
    id,
    request,
    yes,
    folder: repo.folder,
    gates:
      wanted.gates.length > 0
        ? { commands: wanted.gates, from: "user" }
        : choose(deps, "gates", yes, config.gates, config.projectGates),
    setup: choose(deps, "setup commands", yes, setup, config.projectSetup),
    previous: before && {
      report: `It was asked: ${plainLine(before.opening.request, 600)}\n${reportText(before)}`,
    },
  });
}

/** Takes in commits that the user added to the branch, and a move of it that a kill left unrecorded. */
async function catchUp({ repo }: BuildDeps, log: Log): Promise<void> {
  const { published, head, undoable } = log.build;
  const tip = published && (await branchHead(repo, published.branch));
  if (!published || !tip || tip === published.head) return log.record({ type: "resumed" });
  const isAhead = tip !== head && (await isAncestor(repo, head, tip));
  log.record({ type: "resumed", head: isAhead ? tip : undefined });
  if (isAhead || undoable.some(({ to }) => to === tip))
    log.record({ type: "published", branch: published.branch, head: tip });
}

export async function resume(deps: BuildDeps, log: Log): Promise<void> {
  const { repo } = deps;
  if (isOver(log.build))
    throw new UserError(`That build has ended. See it with /build report ${nameOf(log.build)}.`);
  const { folder } = log.build.opening;
  if (folder !== repo.folder)
    throw new UserError(`The build was started in ${repo.root}/${folder}. Resume it from there.`);
  await requireCommittable(repo, limitsOf(deps));
  if (log.build.inUserFolder) await leaveUserFolder(deps, log);
  await catchUp(deps, log);
}
