// What is done with a build that is not running: diff, merge, discard, undo.
import { UserError } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { forgetBuild } from "../checkouts/checkouts.ts";
import { endingNow, isOver } from "../engine/next.ts";
import { type Build, nameOf } from "../engine/state.ts";
import { branchHead, discardBranch } from "../repo/branch.ts";
import { diffText } from "../repo/diff.ts";
import { git, type Repo } from "../repo/git.ts";
import type { Log } from "../repo/log.ts";
import { mergeBranch } from "../repo/merge.ts";
import { type BuildDeps, limitsOf } from "../run/deps.ts";
import { publish } from "../run/landing.ts";

function branchOf(build: Build): string {
  if (build.discarded) throw new UserError("That build has been discarded.");
  if (!build.published) throw new UserError("That build has no branch yet.");
  return build.published.branch;
}

export async function diff(repo: Repo, build: Build): Promise<string> {
  const tip = (await branchHead(repo, branchOf(build))) ?? build.head;
  return (await diffText(repo, build.base?.commit ?? tip, tip)) || "It has changed nothing.";
}

/** The numbers of the builds whose branch has a commit that HEAD lacks. */
export async function unmerged(repo: Repo, builds: Build[]): Promise<number[]> {
  const args = ["for-each-ref", "--no-merged=HEAD", "--format=%(refname:lstrip=2)", "refs/heads"];
  const branches = (await git(repo, args)).split("\n");
  return builds.flatMap(({ published, number }) =>
    published && branches.includes(published.branch) ? number : [],
  );
}

export async function merge(deps: BuildDeps, log: Log): Promise<string> {
  const { build } = log;
  const branch = branchOf(build);
  const snapshot = build.base?.isSnapshot ? build.base.commit : undefined;
  const { kind, into } = await mergeBranch(deps.repo, branch, limitsOf(deps), snapshot);
  if (kind === "already") {
    if (into !== branch && isOver(build)) log.record({ type: "merged", into });
    return into === branch
      ? `You are on ${branch}. Switch to the branch that is to have it, and merge again.`
      : `${into} already has all of ${branch}.`;
  }
  if (isOver(build)) log.record({ type: "merged", into });
  const { outcome } = endingNow(build);
  const state = isOver(build) ? `ended as ${outcome}` : "is unfinished";
  return `Merged ${branch} into ${into}.${outcome === "passed" ? "" : ` The build ${state}.`}`;
}

export async function discard({ repo }: BuildDeps, log: Log): Promise<string> {
  const { build } = log;
  if (build.discarded) throw new UserError("That build has been discarded already.");
  const branch = build.published?.branch;
  const head = branch && (await discardBranch(repo, branch));
  log.record({ type: "discarded" });
  await forgetBuild(repo, build.opening.id);
  const back = head ? ` To get it back: git branch ${branch} ${head.slice(0, 12)}.` : "";
  return `Discarded the build ${nameOf(build)}.${back}`;
}

export async function undo(deps: BuildDeps, log: Log): Promise<string> {
  const { undoable, progress, cancelled, head, published } = log.build;
  const [last, done] = [undoable.at(-1), progress.done.at(-1)];
  if (!last || !done || cancelled) throw new UserError("There is no step to undo.");
  const tip = await branchHead(deps.repo, branchOf(log.build));
  if (head !== last.to || (tip && tip !== head && tip !== published?.head)) {
    throw new UserError(
      `An undo would take back your own commit ${(tip ?? head).slice(0, 8)} too. Use git revert on the step's commit.`,
    );
  }
  if (log.build.mergedInto)
    throw new UserError("That build has been merged. Use git revert on the step's commit.");
  log.record({ type: "undone" });
  await publish(deps, log);
  const how =
    last.from === last.to ? "It had changed nothing." : `It was commit ${head.slice(0, 12)}.`;
  return `Undid "${plainLine(done.title)}". ${how} To build it again: /build resume ${nameOf(log.build)}.`;
}
