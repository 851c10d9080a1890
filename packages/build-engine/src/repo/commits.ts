// The only changes that a build makes to a repository: a new branch, and new commits on it.

import { UserError } from "@pi-thrift/core";
import { plainLine, plainText } from "@pi-thrift/extension-kit";
import { type BuildRepo, type GitOptions, git, gitList, type Repo, tryGit } from "./git.ts";
import { ignoredPaths, isPartlyStaged, positionOf, requireNothingUnderWay } from "./worktree.ts";

/** Where the build last left the repository. */
export interface Place {
  repo: Repo;
  buildId: string;
  branch: string;
  head: string;
  ignored: string[];
}

export function placeOf({ repo, build: { opening, approval, head, ignored } }: BuildRepo): Place {
  return { repo, buildId: opening.id, branch: approval?.branch ?? "", head, ignored };
}

/** git, or more often one of the user's hooks, would not take a commit. */
export class CommitRefused extends UserError {
  readonly output: string;
  constructor(output: string) {
    super(`git refused the commit: ${plainLine(output, 400)}`);
    this.output = output;
  }
}

/** What a commit is for. With its build and parent, this tells it from every other. */
type Purpose = "staged" | "carry" | "step" | "gates" | "unfinished" | "undo";

function trailer({ buildId }: Place, purpose: Purpose): string {
  return `Pi-Build: ${buildId} ${purpose}`;
}

/** Whether HEAD is a commit that the build made just before it was killed, and never recorded. */
export async function isUnrecorded(place: Place, purpose: Purpose): Promise<boolean> {
  const shown = await git(place.repo, [
    "log",
    "-1",
    "--no-show-signature",
    "--format=%P%n%B",
    "HEAD",
    "--",
  ]);
  return shown.startsWith(`${place.head}\n`) && shown.includes(trailer(place, purpose));
}

/** Gives HEAD, and throws unless that is where the build left it. */
export async function requirePlace(place: Place, purpose?: Purpose): Promise<string> {
  requireNothingUnderWay(place.repo);
  const { branch, head } = await positionOf(place.repo);
  if (branch !== place.branch) {
    throw new UserError(`HEAD has left the build's branch. Run git switch ${place.branch}.`);
  }
  if (head === place.head || (purpose && (await isUnrecorded(place, purpose)))) return head;
  const [from, to] = [place.head.slice(0, 8), head.slice(0, 8)];
  throw new UserError(`HEAD moved from ${from} to ${to}, and not by the build.`);
}

export async function enterBranch(
  { repo, branch, head }: Place,
  limits: GitOptions,
): Promise<void> {
  const now = await positionOf(repo);
  if (now.branch === branch) return;
  if (now.head !== head) throw new UserError("HEAD has moved since the plan was approved.");
  await git(repo, ["switch", "--no-track", "--create", branch], limits);
}

const PATHS_FROM_INPUT = ["--pathspec-from-file=-", "--pathspec-file-nul"];

function allBut(paths: string[]): GitOptions {
  return { input: [".", ...paths.map((path) => `:(exclude,literal)${path}`)].join("\0") };
}

/** The entry of `kept` that is this path, or a folder above it. */
function keeperOf(path: string, kept: Set<string>): string | undefined {
  let prefix = "";
  for (const part of path.split(/(?<=\/)/)) {
    prefix += part;
    if (kept.has(prefix)) return prefix;
  }
  return undefined;
}

/** During a step no one can tell who staged a version, so it is kept apart from the branch. */
async function shelveIndex(repo: Repo): Promise<void> {
  const tree = await git(repo, ["write-tree"]);
  const made = ["commit-tree", "--no-gpg-sign", "-p", "HEAD", "-m", "What was staged", tree];
  const commit = await git(repo, made);
  await git(repo, ["update-ref", "--create-reflog", "refs/pi-thrift/staged", commit]);
}

async function stage({ repo, ignored }: Place): Promise<void> {
  const kept = new Set(ignored);
  let exposed: string[] = [];
  if (kept.size > 0) {
    // The builder may have run git add after it changed .gitignore.
    const added = ["diff-index", "--cached", "--diff-filter=A", "--name-only", "-z", "HEAD", "--"];
    const input = (await gitList(repo, added)).filter((path) => keeperOf(path, kept)).join("\0");
    if (input) await git(repo, ["update-index", "--force-remove", "-z", "--stdin"], { input });
    const untracked = await gitList(repo, ["ls-files", "-z", "--others", "--exclude-standard"]);
    exposed = [...new Set(untracked.flatMap((path) => keeperOf(path, kept) ?? []))];
  }
  if (await isPartlyStaged(repo)) await shelveIndex(repo);
  await git(repo, ["add", "--all", ...PATHS_FROM_INPUT], allBut(exposed));
}

/**
 * Commits whatever has changed, through the user's hooks, and gives the new HEAD.
 * For "staged", that is the index as it stands. Asking twice, as after a kill, makes one commit.
 */
export async function commitAll(
  place: Place,
  { purpose, subject, body = "" }: { purpose: Purpose; subject: string; body?: string },
  limits: GitOptions = {},
): Promise<string> {
  const { repo } = place;
  const head = await requirePlace(place, purpose);
  if (head !== place.head) return head;
  if (purpose !== "staged") await stage(place);
  if ((await tryGit(repo, ["diff-index", "--cached", "--quiet", "HEAD", "--"])).ok) return head;
  const parts = [plainLine(subject, 100), plainText(body).trim(), trailer(place, purpose)];
  const input = parts.filter(Boolean).join("\n\n");
  const made = await tryGit(repo, ["commit", "--quiet", "--file=-"], { ...limits, input });
  if (!made.ok) throw new CommitRefused(`${made.stdout}${made.stderr}`.trim().slice(-2000));
  return (await positionOf(place.repo)).head;
}

/** Commits a staged version that staging the file again would lose. Gives HEAD. */
export async function keepStaged(place: Place, limits?: GitOptions): Promise<string> {
  if (!(await isPartlyStaged(place.repo))) return place.head;
  return commitAll(place, { purpose: "staged", subject: "Keep what was staged" }, limits);
}

/** Going back past a commit of the user's would take their work out with the step. */
async function requireOwnCommits({ repo, buildId, head }: Place, back: string): Promise<void> {
  const others = ["--invert-grep", "--fixed-strings", `--grep=Pi-Build: ${buildId} `];
  const [theirs] = (await git(repo, ["rev-list", ...others, `${back}..${head}`])).split("\n");
  if (!theirs) return;
  throw new UserError(
    `An undo would take back your own commit ${theirs.slice(0, 8)} too. Use git revert on the step's commit.`,
  );
}

/**
 * Brings back the files of an earlier commit in a new one, so that what is undone stays in history.
 * `ignored` gains what git ignores now, which the earlier .gitignore may not cover.
 */
export async function commitUndo(
  before: Place,
  back: string,
  title: string,
): Promise<Pick<Place, "head" | "ignored">> {
  await requireOwnCommits(before, back);
  const ignored = [...new Set([...before.ignored, ...(await ignoredPaths(before.repo))])];
  const place = { ...before, ignored, head: await keepStaged(before) };
  const subject = "Keep unfinished work before an undo";
  const head = await commitAll(place, { purpose: "unfinished", subject });
  const { repo } = place;
  if ((await tryGit(repo, ["diff-tree", "--quiet", "-r", back, head])).ok) return { head, ignored };
  const restore = ["restore", `--source=${back}`, "--staged", "--worktree", ...PATHS_FROM_INPUT];
  await git(repo, restore, allBut(ignored));
  const message = { purpose: "undo" as const, subject: `Undo "${title}"` };
  return { head: await commitAll({ ...place, head }, message), ignored };
}
