// Decides whether one of the builder's tool calls may run.
import { homedir } from "node:os";
import { isAbsolute, posix, relative, resolve, sep } from "node:path";
import { type BuildRepo, tryGit } from "../repo/git.ts";
import { inspectCommand } from "./guard.ts";

/** "author" is a file tool's write: in an ignored file, the work would never reach the branch. */
type Use = "author" | "overwrite" | "remove";

/** "a" and "a/b" for "a/b/c", and for "a/b/". */
function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

async function pathBlockReason(
  { repo, build }: BuildRepo,
  target: string,
  use: Use,
): Promise<string | undefined> {
  const typed = target
    .replace(/^@/, "")
    .replace(/^~(?=\/|$)/, homedir())
    .replace(/(^|\/)\.?\*$/, "$1.");
  const absolute = resolve(repo.root, repo.folder, typed);
  const path = relative(repo.root, absolute).split(sep).join("/");
  const names = (other: string): boolean =>
    other === path || (use !== "author" && /[*?[{]/.test(path) && posix.matchesGlob(other, path));
  const removesAll = use === "remove" && (/^(\.\.\/?)*$/.test(path) || names(".git"));
  if (removesAll || path.split("/").includes(".git") || absolute.startsWith(repo.gitDir + sep)) {
    return "A build does not change git's own files.";
  }
  if (path === "" || path.startsWith("../") || isAbsolute(path)) return undefined;
  // What the build's own commands made, such as a new dist/, is the builder's to delete.
  const theirs = build.ignored.some(
    (ignored) =>
      names(ignored) ||
      (ignored.endsWith("/") && path.startsWith(ignored)) ||
      (use === "remove" && foldersOf(ignored).some(names)),
  );
  const checkIgnore = ["check-ignore", "--quiet", "--", `./${path}`];
  if (!theirs && !(use === "author" && (await tryGit(repo, checkIgnore)).ok)) return undefined;
  return `${target} is, or holds, a file that git ignores. A build leaves those alone.`;
}

/** The reason to block the call, if there is one. */
export async function blockReason(run: BuildRepo, input: object): Promise<string | undefined> {
  // Small models add arguments that a tool does not have, so either may come with the other.
  const written = "path" in input && (await pathBlockReason(run, String(input.path), "author"));
  if (written || !("command" in input)) return written || undefined;
  const { refusal, overwritten, removed } = inspectCommand(String(input.command));
  const refusals = await Promise.all([
    ...overwritten.map((target) => pathBlockReason(run, target, "overwrite")),
    ...removed.map((target) => pathBlockReason(run, target, "remove")),
  ]);
  return refusal ?? refusals.find(Boolean);
}
