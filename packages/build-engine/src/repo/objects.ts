// Makes and keeps commits in the user's repository, with no working tree, index or branch.
import { UserError } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { askGit, type GitOptions, git, type Repo, tryGit, type Where } from "./git.ts";

function keptRefs(buildId: string): string {
  return `refs/pi-thrift/${buildId}/`;
}

/** Saves a commit that is on no branch yet from `git gc`. `from` is the clone that has it. */
export async function keepCommit(
  repo: Repo,
  buildId: string,
  commit: string,
  from?: string,
): Promise<void> {
  const ref = keptRefs(buildId) + commit;
  if (!from) return void (await git(repo, ["update-ref", ref, commit]));
  const settings = ["-c", "protocol.file.allow=always", "-c", "protocol.version=2"];
  const nothingElse = [
    "--no-tags",
    "--no-prune",
    "--no-write-fetch-head",
    "--no-recurse-submodules",
    "--no-auto-gc",
  ];
  await git(repo, [...settings, "fetch", "--quiet", ...nothingElse, from, `${commit}:${ref}`]);
}

export async function dropKeptCommits(repo: Repo, buildId: string): Promise<void> {
  const input = await git(repo, ["for-each-ref", "--format=delete %(refname)", keptRefs(buildId)]);
  if (input) await git(repo, ["update-ref", "--stdin"], { input: `${input}\n` });
}

interface NewCommit {
  tree: string;
  parents: string[];
  message: string;
}

function commitArgs({ tree, parents }: NewCommit): string[] {
  return ["commit-tree", ...parents.flatMap((parent) => ["-p", parent]), tree];
}

/** Signed if the user signs, which `git commit-tree` does not see to by itself. */
export async function makeCommit(
  where: Where,
  commit: NewCommit,
  limits?: GitOptions,
): Promise<string> {
  const signs = (await askGit(where, ["config", "--type=bool", "commit.gpgSign"])) === "true";
  const args = [...commitArgs(commit), ...(signs ? ["--gpg-sign"] : [])];
  const { ok, stdout, stderr } = await tryGit(where, args, { ...limits, input: commit.message });
  if (ok) return stdout.trim();
  const why = plainLine(stderr, 300);
  throw new UserError(
    signs
      ? `git cannot sign commits (${why}). Unlock your key, or turn off commit.gpgSign.`
      : `git cannot make a commit: ${why}`,
  );
}

/** For a commit that will never be on a branch. */
export function makeUnsignedCommit(where: Where, commit: NewCommit): Promise<string> {
  return git(where, [...commitArgs(commit), "--no-gpg-sign"], { input: commit.message });
}

const trees = new Map<string, string>();

/** `commit` is an id, never a name that could move. */
export async function treeOf(where: Where, commit: string): Promise<string> {
  const tree =
    trees.get(commit) ?? (await git(where, ["rev-parse", "--verify", `${commit}^{tree}`]));
  trees.set(commit, tree);
  return tree;
}

export async function isAncestor(where: Where, ancestor: string, commit: string): Promise<boolean> {
  return (await tryGit(where, ["merge-base", "--is-ancestor", ancestor, commit])).ok;
}

export async function mergeTrees(
  where: Where,
  ours: string,
  theirs: string,
): Promise<{ tree: string } | { conflicts: string[] }> {
  const args = ["merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", ours, theirs];
  const { ok, stdout, stderr } = await tryGit(where, args);
  const [tree, ...conflicts] = stdout.split("\0").filter(Boolean);
  if (!tree) throw new UserError(`git cannot merge: ${plainLine(stderr, 300)}`);
  return ok ? { tree } : { conflicts };
}

/** The tree of `onto` with one commit's changes. */
export async function applyCommit(
  where: Where,
  commit: string,
  onto: string,
): ReturnType<typeof mergeTrees> {
  // As a child of the commit's parent, `onto` has that parent for the merge's base.
  const sibling = { tree: `${onto}^{tree}`, parents: [`${commit}^`], message: "Base\n" };
  return mergeTrees(where, await makeUnsignedCommit(where, sibling), commit);
}
