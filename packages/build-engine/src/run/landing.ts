// Puts built tasks onto the head, in the plan's order, and keeps the build's branch there.
import { plainLine } from "@pi-thrift/extension-kit";
import { say } from "@pi-thrift/extension-kit/output";
import { replayCommit } from "../checkouts/replay.ts";
import { planOf, workOn } from "../engine/state.ts";
import type { Task } from "../engine/tasks.ts";
import { createBranch, publishBranch } from "../repo/branch.ts";
import type { Log } from "../repo/log.ts";
import type { BuildDeps } from "./deps.ts";

export async function land({ ctx, repo }: BuildDeps, log: Log, { id, title }: Task): Promise<void> {
  const { head, opening } = log.build;
  const commit = workOn(log.build, id).built?.commit;
  const replayed = commit ? await replayCommit(repo, opening.id, commit, head) : undefined;
  if (replayed?.kind !== "conflict") {
    const to = replayed?.kind === "applied" ? replayed.commit : head;
    return log.record({ type: "landed", task: id, head: to });
  }
  const files = plainLine(replayed.files.join(", "), 200);
  say(ctx, `"${plainLine(title)}" conflicts with earlier work in ${files}, so it is done again.`);
  log.record({ type: "conflicted", task: id });
}

export async function publish({ ctx, repo }: BuildDeps, log: Log): Promise<void> {
  const { head, published } = log.build;
  const branch = published
    ? await publishBranch(repo, published.branch, head, published.head)
    : await createBranch(repo, planOf(log.build)?.title ?? "", head);
  log.record({ type: "published", branch, head });
  if (published && branch !== published.branch) {
    const why = "is checked out, or was changed outside the build, so it is left alone";
    say(ctx, `${published.branch} ${why}. The build is now on ${branch}.`);
  }
}
