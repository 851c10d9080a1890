// Copies the user's uncommitted changes into a commit. Their files, index and stash are only read.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Repo } from "./git.ts";
import type { LeftOut } from "./left-out.ts";
import { conventionAt, messagesFor } from "./message.ts";
import { keepCommit, makeCommit, treeOf } from "./objects.ts";
import { stageChanges } from "./stage.ts";
import { positionOf } from "./worktree.ts";

/** The commit is HEAD itself if there is nothing to copy. */
export async function snapshotChanges(
  repo: Repo,
  buildId: string,
): Promise<{ commit: string; leftOut: LeftOut[] }> {
  const { head } = await positionOf(repo);
  const folder = await mkdtemp(join(tmpdir(), "pi-thrift-index-"));
  try {
    const { tree, leftOut } = await stageChanges(
      repo,
      head,
      { userRoot: repo.root },
      join(folder, "index"),
    );
    if (tree === (await treeOf(repo, head))) return { commit: head, leftOut };
    const title = "Keep uncommitted changes from before the build";
    const [message = title] = messagesFor({ title }, await conventionAt(repo, head));
    const commit = await makeCommit(repo, { tree, parents: [head], message });
    await keepCommit(repo, buildId, commit);
    return { commit, leftOut };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
