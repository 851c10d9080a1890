// Runs git, and finds the working tree.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { type ProgramOptions, runProgram } from "@pi-thrift/extension-kit/run-program";
import { STATE_FOLDER } from "../names.ts";

export interface Repo {
  root: string;
  /** For git, and so for the user's hooks. */
  env: NodeJS.ProcessEnv;
  /** This working tree's own, so each linked worktree has its own builds. */
  gitDir: string;
  /** What all the working trees share: objects, refs, hooks and config. */
  commonDir: string;
  stateDir: string;
  /** Where Pi is, from the root: "" or "packages/web/". */
  folder: string;
}

export type Where = Pick<Repo, "root" | "env">;
export type GitOptions = Pick<ProgramOptions, "input" | "signal" | "timeoutMs">;

interface GitResult {
  ok: boolean;
  stdout: string;
  stderr: string;
}

/** git names the file in every language. */
const LOCKED = /[/\\](?:index|HEAD|packed-refs|refs[/\\]\S+)\.lock\b/;
export const LOCK_WAIT_MS = 10_000;

/** Waits out the locks that editors and shell prompts take for a moment. */
export async function tryGit(
  where: Where,
  args: string[],
  options?: GitOptions,
): Promise<GitResult> {
  const giveUpAt = performance.now() + LOCK_WAIT_MS;
  for (;;) {
    const result = await runGit(where, args, options);
    if (result.ok || !LOCKED.test(result.stderr) || performance.now() > giveUpAt) return result;
    await sleep(100);
  }
}

/** In Pi's own process group: killed outright, git would leave its locks behind. */
async function runGit(
  { root, env }: Where,
  args: string[],
  options?: GitOptions,
): Promise<GitResult> {
  const { exitCode, stdout, stderr, failure } = await runProgram(
    ["git", "--no-optional-locks", "-c", "core.quotePath=false", ...args],
    { cwd: root, env, maxBytes: 64 * 2 ** 20, ...options },
  );
  if (failure === "missing") throw new UserError("A build needs git, which is not on PATH.");
  if (failure === "too-large")
    throw new UserError(`The output of git ${args[0]} is over the limit of 64 MiB.`);
  const late = failure === "timeout" ? "\nIt took too long." : "";
  return { ok: exitCode === 0, stdout, stderr: stderr + late };
}

/** The output, without its last newline. Throws if git fails. */
export async function git(repo: Where, args: string[], options?: GitOptions): Promise<string> {
  const { ok, stdout, stderr } = await tryGit(repo, args, options);
  if (!ok) throw new UserError(`git ${args[0]} failed: ${plainLine(stderr, 400)}`);
  return stdout.replace(/\n$/, "");
}

/** For commands given `-z`, whose file names may hold anything but a zero byte. */
export async function gitList(repo: Where, args: string[]): Promise<string[]> {
  return (await git(repo, args)).split("\0").filter(Boolean);
}

/** The answer to a question that may have none, such as a setting or a ref. */
export async function askGit(where: Where, args: string[]): Promise<string | undefined> {
  const { ok, stdout } = await tryGit(where, args);
  return ok ? stdout.replace(/\n$/, "") : undefined;
}

export async function findRepo(cwd: string, env = process.env): Promise<Repo> {
  const asked = ["--show-toplevel", "--absolute-git-dir", "--git-common-dir", "--show-prefix"];
  const [root = "", gitDir = "", commonDir = "", folder = ""] = await Promise.all(
    asked.map(async (part) => {
      const args = ["rev-parse", "--path-format=absolute", part];
      const { ok, stdout, stderr } = await tryGit({ root: cwd, env }, args);
      if (ok) return stdout.replace(/\n$/, "");
      const why = plainLine(stderr, 300);
      throw new UserError(`A build needs a git repository. Make one with git init. (${why})`);
    }),
  );
  return { root, env, gitDir, commonDir, folder, stateDir: join(gitDir, STATE_FOLDER) };
}
