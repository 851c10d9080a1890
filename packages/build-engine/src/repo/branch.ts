// The build's branch in the user's repository. One that the user is on, or has moved, never moves.
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { UserError } from "@pi-thrift/core";
import { askGit, git, gitList, type Repo } from "./git.ts";
import { freeBranchName, unusedBranchName } from "./worktree.ts";

/** During a rebase or a bisection HEAD is detached, and these name the branch that it returns to. */
const RETURNS_TO = ["rebase-merge/head-name", "rebase-apply/head-name", "BISECT_START"];

export function branchHead(repo: Repo, branch: string): Promise<string | undefined> {
  return askGit(repo, ["rev-parse", "--verify", "--quiet", `refs/heads/${branch}`]);
}

async function isCheckedOut(repo: Repo, branch: string): Promise<boolean> {
  const ref = `refs/heads/${branch}`;
  if ((await gitList(repo, ["worktree", "list", "--porcelain", "-z"])).includes(`branch ${ref}`))
    return true;
  const linked = join(repo.commonDir, "worktrees");
  const gitDirs = [
    repo.commonDir,
    ...(await readdir(linked).catch(() => [])).map((name) => join(linked, name)),
  ];
  const files = gitDirs.flatMap((gitDir) => RETURNS_TO.map((file) => join(gitDir, file)));
  const names = await Promise.all(files.map((file) => readFile(file, "utf8").catch(() => "")));
  return names.some((name) => [ref, branch].includes(name.trim()));
}

/** False if the branch was not at `previous`, which is "" for one that must not exist. */
async function move(
  repo: Repo,
  branch: string,
  commit: string,
  previous: string,
): Promise<boolean> {
  try {
    await git(repo, [
      "update-ref",
      "--create-reflog",
      "-m",
      "build",
      `refs/heads/${branch}`,
      commit,
      previous,
    ]);
    return true;
  } catch (error) {
    if (((await branchHead(repo, branch)) ?? "") === previous) throw error;
    return false;
  }
}

async function create(
  repo: Repo,
  commit: string,
  nextName: () => Promise<string>,
): Promise<string> {
  for (;;) {
    // Another build may take the name first.
    const name = await nextName();
    if (await move(repo, name, commit, "")) return name;
  }
}

export function createBranch(repo: Repo, title: string, commit: string): Promise<string> {
  return create(repo, commit, () => freeBranchName(repo, title));
}

/** Moves the branch on from `previous`. Gives the name that has the commit, which may be a new one. */
export async function publishBranch(
  repo: Repo,
  branch: string,
  commit: string,
  previous: string,
): Promise<string> {
  const [head, isInUse] = await Promise.all([branchHead(repo, branch), isCheckedOut(repo, branch)]);
  if (head === commit) return branch;
  if (head === previous && !isInUse && (await move(repo, branch, commit, previous))) return branch;
  return create(repo, commit, () => unusedBranchName(repo, branch));
}

/** Gives the commit that the branch was at, from which `git branch` can make it again. */
export async function discardBranch(repo: Repo, branch: string): Promise<string | undefined> {
  const head = await branchHead(repo, branch);
  if (!head) return undefined;
  if (await isCheckedOut(repo, branch)) {
    throw new UserError(`${branch} is checked out. Switch to another branch first.`);
  }
  await git(repo, ["update-ref", "-d", `refs/heads/${branch}`, head]);
  return head;
}
