// Merges a build's branch: the only act on the user's branch and files. It is done whole or not at all.
import { UserError } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { branchHead } from "./branch.ts";
import { type GitOptions, git, type Repo, tryGit } from "./git.ts";
import { isAncestor, makeCommit, mergeTrees } from "./objects.ts";
import { type Position, positionOf, requireNothingUnderWay } from "./worktree.ts";

export interface Merged {
  kind: "merged" | "already";
  into: string;
  head: string;
}

/** The commit that holds both. Made apart from the working tree, so a conflict leaves no trace. */
async function combine(
  repo: Repo,
  ours: string,
  theirs: string,
  branch: string,
  limits: GitOptions,
): Promise<string> {
  if (await isAncestor(repo, ours, theirs)) return theirs;
  const merged = await mergeTrees(repo, ours, theirs);
  if ("conflicts" in merged) {
    const files = plainLine(merged.conflicts.join(", "), 300);
    throw new UserError(
      `${branch} conflicts with your commits in ${files}. Nothing was changed. To resolve it yourself: git merge ${branch}.`,
    );
  }
  const message = `Merge branch '${branch}'\n`;
  return makeCommit(repo, { tree: merged.tree, parents: [ours, theirs], message }, limits);
}

/** Gives git's reason if it would not. Whatever the user's settings say, nothing is stashed or overwritten. */
async function fastForward(
  repo: Repo,
  { branch }: Position,
  commit: string,
  limits: GitOptions,
): Promise<string | undefined> {
  const settings = ["-c", `branch.${branch}.mergeOptions=`, "-c", "submodule.recurse=false"];
  const args = ["merge", "--quiet", "--ff-only", "--no-autostash", "--no-overwrite-ignore", commit];
  const { ok, stderr } = await tryGit(repo, [...settings, ...args], limits);
  if (ok || (await positionOf(repo)).head === commit) return undefined;
  const files = stderr.match(/^\t.+/gm);
  return plainLine(files ? `Your own changes are in the way: ${files.join(",")}` : stderr, 400);
}

/**
 * The changes that a build began from are still uncommitted here, and so are in their own way.
 * They are first taken as committed, which writes no file, and that is taken back on a refusal.
 */
async function fastForwardOver(
  repo: Repo,
  from: Position,
  copied: string,
  commit: string,
  limits: GitOptions,
): Promise<string | undefined> {
  const staged = await git(repo, ["write-tree"]);
  if (!(await tryGit(repo, ["read-tree", "-m", "-i", from.head, copied])).ok) {
    return "You have staged a version of a file that the build's copy does not have";
  }
  await git(repo, ["update-ref", "-m", "build: merge", "HEAD", copied, from.head]);
  await tryGit(repo, ["update-index", "-q", "--refresh"]);
  const refusal = await fastForward(repo, from, commit, { timeoutMs: limits.timeoutMs });
  if (refusal === undefined) return undefined;
  await git(repo, ["update-ref", "-m", "build: merge refused", "HEAD", from.head, copied]);
  await git(repo, ["read-tree", "-m", "-i", staged]);
  return refusal;
}

/** `snapshot` is the commit of the user's uncommitted changes, if the build began from one. */
export async function mergeBranch(
  repo: Repo,
  branch: string,
  limits: GitOptions = {},
  snapshot?: string,
): Promise<Merged> {
  requireNothingUnderWay(repo);
  const [from, theirs] = await Promise.all([positionOf(repo), branchHead(repo, branch)]);
  if (!theirs) throw new UserError(`The branch ${branch} no longer exists.`);
  const into = from.branch ?? "the detached HEAD";
  if (await isAncestor(repo, theirs, from.head)) return { kind: "already", into, head: from.head };
  const isCopied = snapshot && !(await isAncestor(repo, snapshot, from.head));
  const ours = isCopied ? await combine(repo, from.head, snapshot, branch, limits) : from.head;
  const head = await combine(repo, ours, theirs, branch, limits);
  let refusal = await fastForward(repo, from, head, limits);
  if (refusal !== undefined && isCopied)
    refusal = await fastForwardOver(repo, from, ours, head, limits);
  if (refusal === undefined) return { kind: "merged", into, head };
  throw new UserError(
    `${branch} was not merged, and nothing was changed. ${refusal.replace(/\.$/, "")}. Commit, stash or move what is in the way, and merge again.`,
  );
}
