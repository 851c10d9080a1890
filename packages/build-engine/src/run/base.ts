// Chooses the commit that a build starts from.
import { plainLine, plural } from "@pi-thrift/extension-kit";
import { say } from "@pi-thrift/extension-kit/output";
import type { Commands } from "../engine/events.ts";
import { approvedGates } from "../repo/approved-gates.ts";
import type { Repo } from "../repo/git.ts";
import { describeLeftOut } from "../repo/left-out.ts";
import { snapshotChanges } from "../repo/snapshot.ts";
import { positionOf, uncommitted } from "../repo/worktree.ts";
import type { ActionDeps } from "./deps.ts";

const FROM_HEAD = "Start from HEAD, without them";
const FROM_COPY = "Start from a copy of my changes";

/** Whether the commands are the user's own, or a person has approved them all before. */
export function mayRun(repo: Repo, { commands, from }: Commands): boolean {
  return from === "user" || new Set(commands).isSubsetOf(new Set(approvedGates(repo.stateDir)));
}

async function wantsCopy({ ctx, repo, signal, dialog }: ActionDeps): Promise<boolean> {
  const paths = await uncommitted(repo);
  if (paths.length === 0) return false;
  const found = `There are uncommitted changes in ${plural(paths.length, "path")} (${plainLine(paths.join(", "), 120)}).`;
  const choice = ctx.hasUI
    ? await dialog(() => ctx.ui.select(found, [FROM_HEAD, FROM_COPY], { signal }))
    : undefined;
  signal.throwIfAborted();
  if (choice !== FROM_COPY) say(ctx, `${found} The build starts from HEAD, without them.`);
  return choice === FROM_COPY;
}

export async function chooseBase(deps: ActionDeps): Promise<void> {
  const { ctx, repo, log } = deps;
  const { id, gates, setup } = log.build.opening;
  const { branch, head } = await positionOf(repo);
  const copy = (await wantsCopy(deps)) ? await snapshotChanges(repo, id) : undefined;
  if (copy?.leftOut.length) say(ctx, describeLeftOut(copy.leftOut));
  const commit = copy?.commit ?? head;
  const canSetUp = !setup || mayRun(repo, setup);
  log.record({
    type: "based",
    commit,
    origin: branch,
    isSnapshot: commit !== head,
    gates: canSetUp && gates && mayRun(repo, gates) ? gates.commands : undefined,
    setup: canSetUp ? (setup?.commands ?? []) : [],
  });
}
