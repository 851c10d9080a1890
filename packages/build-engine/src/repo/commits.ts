// The only changes that a build makes to a repository: a new branch, and new commits on it.
import { plainLine, plainText, UserError } from "@pi-thrift/core";
import { type GitOptions, git, gitList, type Repo, tryGit } from "./git.ts";
import { positionOf, requireNothingUnderWay } from "./worktree.ts";

/** Where the build last left the repository. */
export interface Place {
  repo: Repo;
  buildId: string;
  branch: string;
  head: string;
  ignored: string[];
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
type Purpose = "carry" | "step" | "gates" | "unfinished" | "undo";

function trailer({ buildId }: Place, purpose: Purpose): string {
  return `Pi-Build: ${buildId} ${purpose}`;
}

/** Whether HEAD is a commit that the build made just before it was killed, and never recorded. */
export async function isUnrecorded(place: Place, purpose: Purpose): Promise<boolean> {
  const shown = await git(place.repo.root, [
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

export async function enterBranch({ repo, branch, head }: Place): Promise<void> {
  const now = await positionOf(repo);
  if (now.branch === branch) return;
  if (now.head !== head) throw new UserError("HEAD has moved since the plan was approved.");
  await git(repo.root, ["switch", "--no-track", "--create", branch]);
}

async function stage({ repo: { root }, ignored }: Place): Promise<void> {
  const kept = new Set(ignored);
  const exposed = new Set<string>();
  if (kept.size > 0) {
    for (const path of await gitList(root, ["ls-files", "-z", "--others", "--exclude-standard"])) {
      let prefix = "";
      for (const part of path.split(/(?<=\/)/)) {
        prefix += part;
        if (kept.has(prefix)) exposed.add(prefix);
      }
    }
  }
  const input = [".", ...[...exposed].map((path) => `:(exclude,literal)${path}`)].join("\0");
  await git(root, ["add", "--all", "--pathspec-from-file=-", "--pathspec-file-nul"], { input });
}

/**
 * Commits whatever has changed, through the user's hooks, and gives the new HEAD.
 * Asking twice, as after a kill, makes one commit.
 */
export async function commitAll(
  place: Place,
  { purpose, subject, body = "" }: { purpose: Purpose; subject: string; body?: string },
  limits: GitOptions = {},
): Promise<string> {
  const { root } = place.repo;
  const head = await requirePlace(place, purpose);
  if (head !== place.head) return head;
  await stage(place);
  if ((await tryGit(root, ["diff-index", "--cached", "--quiet", "HEAD", "--"])).ok) return head;
  const parts = [plainLine(subject, 100), plainText(body).trim(), trailer(place, purpose)];
  const input = parts.filter(Boolean).join("\n\n");
  const made = await tryGit(root, ["commit", "--quiet", "--file=-"], { ...limits, input });
  if (!made.ok) throw new CommitRefused(`${made.stdout}${made.stderr}`.trim().slice(-2000));
  return (await positionOf(place.repo)).head;
}

/** Brings back the files of an earlier commit in a new one, so that what is undone stays in history. */
export async function commitUndo(place: Place, back: string, title: string): Promise<string> {
  const subject = "Keep unfinished work before an undo";
  const head = await commitAll(place, { purpose: "unfinished", subject });
  const { root } = place.repo;
  if ((await tryGit(root, ["diff-tree", "--quiet", "-r", back, head])).ok) return head;
  await git(root, ["restore", `--source=${back}`, "--staged", "--worktree", "--", "."]);
  return commitAll({ ...place, head }, { purpose: "undo", subject: `Undo "${title}"` });
}
