// Decides whether one of the builder's tool calls may run.
import { homedir } from "node:os";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { tryGit } from "../repo/git.ts";
import type { Run } from "../run/run.ts";
import { inspectCommand } from "./guard.ts";

/** "author" is a file tool's write: in an ignored file, the work would never reach the branch. */
type Use = "author" | "overwrite" | "remove";

async function pathRefusal(
  { repo, build }: Run,
  target: string,
  use: Use,
): Promise<string | undefined> {
  const typed = target
    .replace(/^@/, "")
    .replace(/^~(?=\/|$)/, homedir())
    .replace(/(^|\/)\.?\*$/, "$1.");
  const absolute = resolve(repo.root, repo.folder, typed);
  const path = relative(repo.root, absolute).split(sep).join("/");
  const removesAll = use === "remove" && /^(\.\.\/?)*$/.test(path);
  if (removesAll || path.split("/").includes(".git") || absolute.startsWith(repo.gitDir + sep)) {
    return "A build does not change git's own files.";
  }
  if (path === "" || path.startsWith("../") || isAbsolute(path)) return undefined;
  // What the build's own commands made, such as a new dist/, is the builder's to delete.
  const theirs = build.ignored.some(
    (ignored) =>
      ignored === path ||
      (ignored.endsWith("/") && path.startsWith(ignored)) ||
      (use === "remove" && ignored.startsWith(`${path}/`)),
  );
  const checkIgnore = ["check-ignore", "--quiet", "--", `./${path}`];
  if (!theirs && !(use === "author" && (await tryGit(repo.root, checkIgnore)).ok)) return undefined;
  return `${target} is, or holds, a file that git ignores. A build leaves those alone.`;
}

/** The reason to block the call, if there is one. */
export async function refusalOf(run: Run, input: object): Promise<string | undefined> {
  if ("path" in input) return pathRefusal(run, String(input.path), "author");
  if (!("command" in input)) return undefined;
  const { refusal, overwritten, removed } = inspectCommand(String(input.command));
  const refusals = await Promise.all([
    ...overwritten.map((target) => pathRefusal(run, target, "overwrite")),
    ...removed.map((target) => pathRefusal(run, target, "remove")),
  ]);
  return refusal ?? refusals.find(Boolean);
}
