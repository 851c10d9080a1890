// Questions about the working tree. Nothing here changes it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "@pi-thrift/core";
import { git, gitList, type Repo, tryGit, type Where } from "./git.ts";

const UNDER_WAY = {
  MERGE_HEAD: "merge",
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  BISECT_LOG: "bisect",
};

export interface Position {
  /** Null for a detached HEAD. */
  branch: string | null;
  head: string;
}

export async function positionOf(repo: Repo): Promise<Position> {
  const { ok, stdout } = await tryGit(repo, [
    "rev-parse",
    "HEAD",
    "--symbolic-full-name",
    "HEAD",
    "--",
  ]);
  if (!ok) {
    throw new UserError(
      'This branch has no commits. Make one first: git commit --allow-empty -m "Start".',
    );
  }
  const [head = "", ref = ""] = stdout.split("\n");
  return { head, branch: ref === "HEAD" ? null : ref.replace("refs/heads/", "") };
}

export function requireNothingUnderWay({ gitDir }: Repo): void {
  for (const [file, what] of Object.entries(UNDER_WAY)) {
    if (existsSync(join(gitDir, file))) {
      throw new UserError(`A ${what} is in progress. Finish or abort it first.`);
    }
  }
}

export function status(repo: Where, ...options: string[]): Promise<string[]> {
  return gitList(repo, ["status", "--porcelain", "-z", "--no-renames", ...options]);
}

/** Staged, changed and untracked paths, whatever the user's git settings hide. */
export async function uncommitted(repo: Where): Promise<string[]> {
  const entries = await status(repo, "--untracked-files=normal", "--ignore-submodules=dirty");
  return entries.map((entry) => entry.slice(3));
}

export async function freeBranchName(repo: Repo, title: string): Promise<string> {
  const words = title
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .match(/[a-z0-9]+/g);
  const slug = words?.slice(0, 6).join("-").slice(0, 48) ?? "work";
  return unusedBranchName(repo, `build/${slug}`);
}

/** The name itself, or else the name with the first number that is free. */
export async function unusedBranchName(repo: Repo, name: string): Promise<string> {
  const refs = await git(repo, ["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"]);
  const taken = refs.split("\n");
  // git cannot have both "build" and "build/x".
  const wanted = taken.includes("build") ? name.replace("/", "-") : name;
  const isTaken = (each: string): boolean => taken.some((ref) => `${ref}/`.startsWith(`${each}/`));
  let unused = wanted;
  for (let count = 2; isTaken(unused); count++) unused = `${wanted}-${count}`;
  return unused;
}
