// Moves a build that version 1 left in the user's folder into checkouts. The folder is only read.
import { say } from "@pi-thrift/extension-kit/output";
import { workOn } from "../engine/state.ts";
import { queuedTasks } from "../engine/tasks.ts";
import { branchHead } from "../repo/branch.ts";
import { git } from "../repo/git.ts";
import type { Log } from "../repo/log.ts";
import { isAncestor } from "../repo/objects.ts";
import { snapshotChanges } from "../repo/snapshot.ts";
import { positionOf } from "../repo/worktree.ts";
import type { BuildDeps } from "./deps.ts";

/** For one that was approved and has not begun: where its work is to start. */
async function restart({ repo }: BuildDeps, log: Log, branch: string): Promise<void> {
  const { head, base, opening, inUserFolder } = log.build;
  const [position, tip] = await Promise.all([positionOf(repo), branchHead(repo, branch)]);
  const isThere =
    [branch, base?.origin].includes(position.branch) &&
    (await isAncestor(repo, head, position.head));
  let commit = isThere ? position.head : head;
  if (isThere && inUserFolder?.mayCarry) ({ commit } = await snapshotChanges(repo, opening.id));
  const isSnapshot = isThere && commit !== position.head;
  log.record({ type: "based", commit, origin: base?.origin ?? null, isSnapshot, setup: [] });
  if (tip && (await isAncestor(repo, tip, commit)))
    log.record({ type: "published", branch, head: tip });
}

export async function leaveUserFolder(deps: BuildDeps, log: Log): Promise<void> {
  const { ctx, repo } = deps;
  const { inUserFolder, published, head, opening } = log.build;
  const branch = inUserFolder?.branch;
  if (!branch) return;
  if (!published) return restart(deps, log, branch);
  const [task] = queuedTasks(log.build);
  if (!task) return;
  const { notes, actions, refusals } = workOn(log.build, task.id);
  const tip = (await branchHead(repo, branch)) ?? head;
  const shown = await git(repo, ["log", "-1", "--no-show-signature", "--format=%P%n%B", tip, "--"]);
  const isUnrecorded =
    shown.startsWith(`${head}\n`) && shown.includes(`Pi-Build: ${opening.id} step`);
  if (notes !== undefined && isUnrecorded) {
    log.record({ type: "built", task: task.id, commit: tip, models: [], leftOut: [] });
    return log.record({ type: "landed", task: task.id, head: tip });
  }
  if (notes === undefined && actions.length + refusals.length === 0) return;
  const position = await positionOf(repo);
  const copy = position.branch === branch ? await snapshotChanges(repo, opening.id) : undefined;
  // With its files gone from the folder, the step begins again.
  if (!copy || copy.commit === position.head)
    return log.record({ type: "conflicted", task: task.id });
  log.record({ type: "saved", task: task.id, commit: copy.commit, actions });
  say(
    ctx,
    "The step goes on from a copy of the uncommitted work in this folder. The folder stays as it is, so set that work aside with git stash -u before you merge.",
  );
}
