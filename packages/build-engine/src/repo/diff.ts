// The difference between two commits, file by file.
import { git, gitList, type Repo, tryGit } from "./git.ts";

export interface FileDiff {
  path: string;
  /** Differs from `path` after a rename. */
  oldPath: string;
  deleted: boolean;
  patch: string;
  added: string[];
  removed: string[];
}

// Plumbing, so that none of the user's diff settings changes the output.
const DIFF = ["diff-tree", "-r", "--find-renames", "--no-ext-diff", "--no-textconv"];

export function fileDiff(path: string, patch: string, oldPath = path, deleted = false): FileDiff {
  const hunks = patch.indexOf("\n@@");
  const lines = hunks < 0 ? [] : patch.slice(hunks).split("\n");
  const marked = (sign: string): string[] =>
    lines.filter((line) => line.startsWith(sign)).map((line) => line.slice(1));
  return { path, oldPath, deleted, patch, added: marked("+"), removed: marked("-") };
}

export async function diffBetween(
  repo: Pick<Repo, "root" | "env">,
  from: string,
  to: string,
  contextLines = 3,
): Promise<FileDiff[]> {
  const [names, text] = await Promise.all([
    gitList(repo, [...DIFF, "--name-status", "-z", from, to]),
    git(repo, [...DIFF, `--unified=${contextLines}`, from, to]),
  ]);
  // Both list the files in one order, which spares reading names out of quoted headers.
  const patches = text.split(/\n(?=diff --git )/).values();
  const fields = names.values();
  const take = (source: Iterator<string>): string => source.next().value ?? "";
  return Array.from(fields, (status) => {
    const oldPath = take(fields);
    const path = status.startsWith("R") ? take(fields) : oldPath;
    // A file that becomes a link is shown as a deletion and a creation.
    const patch = status === "T" ? `${take(patches)}\n${take(patches)}` : take(patches);
    return fileDiff(path, patch, oldPath, status === "D");
  });
}

/** A summary and then the patch, for a person to read. */
export function diffText(repo: Repo, from: string, to: string): Promise<string> {
  return git(repo, [...DIFF, "--stat", "--patch", from, to]);
}

/** A file's text in a commit. The path is from the repository's root. */
export async function fileAt(
  repo: Pick<Repo, "root" | "env">,
  commit: string,
  path: string,
): Promise<string | undefined> {
  const { ok, stdout } = await tryGit(repo, ["cat-file", "blob", `${commit}:${path}`]);
  return ok ? stdout : undefined;
}
