// Puts a step's commit on top of the steps that landed while it ran.
import { git, type Repo } from "../repo/git.ts";
import { applyCommit, keepCommit, makeCommit, treeOf } from "../repo/objects.ts";

export type Replayed =
  { kind: "applied"; commit: string } | { kind: "empty" } | { kind: "conflict"; files: string[] };

/** Its message has been through the hooks already. */
export async function replayCommit(
  repo: Repo,
  buildId: string,
  commit: string,
  onto: string,
): Promise<Replayed> {
  const raw = await git(repo, ["cat-file", "commit", commit]);
  const headerEnd = raw.indexOf("\n\n");
  if (raw.slice(0, headerEnd).includes(`\nparent ${onto}\n`)) return { kind: "applied", commit };
  const merged = await applyCommit(repo, commit, onto);
  if ("conflicts" in merged) return { kind: "conflict", files: merged.conflicts };
  if (merged.tree === (await treeOf(repo, onto))) return { kind: "empty" };
  const message = `${raw.slice(headerEnd + 2)}\n`;
  const replayed = await makeCommit(repo, { tree: merged.tree, parents: [onto], message });
  await keepCommit(repo, buildId, replayed);
  return { kind: "applied", commit: replayed };
}
