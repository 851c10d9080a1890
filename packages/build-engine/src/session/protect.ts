// Decides whether one of the builder's tool calls may run.
import { homedir } from "node:os";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { tryGit } from "../repo/git.ts";
import type { Run } from "../run/run.ts";
import { inspectCommand } from "./guard.ts";

async function pathRefusal(
  { repo, build }: Run,
  target: string,
  writing: boolean,
): Promise<string | undefined> {
  const typed = target.replace(/^@/, "").replace(/^~(?=\/|$)/, homedir());
  const absolute = resolve(join(repo.root, repo.folder), typed);
  const path = relative(repo.root, absolute).split(sep).join("/");
  if (path.split("/").includes(".git") || absolute.startsWith(repo.gitDir)) {
    return "A build does not change git's own files.";
  }
  if (path.startsWith("../") || isAbsolute(path)) return undefined;
  const folder = path === "" || path === "*" ? "" : `${path.replace(/\/\*$/, "")}/`;
  // What the build's own commands made, such as a new dist/, is the builder's to delete.
  const theirs = build.ignored.some(
    (ignored) =>
      ignored === path ||
      ignored.startsWith(folder) ||
      (ignored.endsWith("/") && path.startsWith(ignored)),
  );
  const hidden = async (): Promise<boolean> =>
    (await tryGit(repo.root, ["check-ignore", "--quiet", "--", `./${path}`])).ok;
  if (!theirs && !(writing && (await hidden()))) return undefined;
  return `${target} is, or holds, a file that git ignores. A build leaves those alone.`;
}

/** The reason to block the call, if there is one. */
export async function refusalOf(
  run: Run,
  tool: string,
  input: object,
): Promise<string | undefined> {
  if ((tool === "write" || tool === "edit") && "path" in input) {
    return pathRefusal(run, String(input.path), true);
  }
  if (!("command" in input) || typeof input.command !== "string") return undefined;
  const { refusal, targets } = inspectCommand(input.command);
  if (refusal) return refusal;
  const refusals = await Promise.all(targets.map((target) => pathRefusal(run, target, false)));
  return refusals.find(Boolean);
}
