// Runs git, and finds the working tree.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { hasCode, UserError } from "@pi-thrift/core/errors";
import { plainLine } from "@pi-thrift/extension-kit/text";
import { STATE_FOLDER } from "../names.ts";

const MAX_OUTPUT_BYTES = 64 * 2 ** 20;

export interface Repo {
  root: string;
  /** This working tree's own, so each linked worktree has its own builds. */
  gitDir: string;
  stateDir: string;
  /** Where Pi is, from the root: "" or "packages/web/". */
  folder: string;
}

interface GitResult {
  ok: boolean;
  stdout: string;
  stderr: string;
}

export interface GitOptions {
  input?: string;
  signal?: AbortSignal;
  timeout?: number;
}

export function tryGit(cwd: string, args: string[], options: GitOptions = {}): Promise<GitResult> {
  const { input, ...limits } = options;
  const all = ["--no-optional-locks", "-c", "core.quotePath=false", ...args];
  return new Promise((resolve, reject) => {
    const settings = { cwd, maxBuffer: MAX_OUTPUT_BYTES, ...limits };
    const child = execFile("git", all, settings, (error, stdout, stderr) => {
      if (hasCode(error, "ENOENT"))
        reject(new UserError("A build needs git, which is not on PATH."));
      else if (hasCode(error, "ERR_CHILD_PROCESS_STDIO_MAXBUFFER")) {
        reject(new UserError(`The output of git ${args[0]} is over the limit of 64 MiB.`));
      } else if (limits.signal?.aborted) reject(limits.signal.reason);
      else
        resolve({
          ok: !error,
          stdout,
          stderr: error?.killed ? `${stderr}\nIt took too long.` : stderr,
        });
    });
    // What a hook leaves running may hold the output open for ever.
    if (limits.timeout) {
      const hangUp = (): void => {
        child.stdout?.destroy();
        child.stderr?.destroy();
      };
      child.once("exit", () => setTimeout(hangUp, 1_000).unref());
    }
    // git may exit without reading its input; its exit code says what went wrong.
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** The output, without its last newline. Throws if git fails. */
export async function git(cwd: string, args: string[], options?: GitOptions): Promise<string> {
  const { ok, stdout, stderr } = await tryGit(cwd, args, options);
  if (!ok) throw new UserError(`git ${args[0]} failed: ${plainLine(stderr, 400)}`);
  return stdout.replace(/\n$/, "");
}

/** For commands given `-z`, whose file names may hold anything but a zero byte. */
export async function gitList(cwd: string, args: string[]): Promise<string[]> {
  return (await git(cwd, args)).split("\0").filter(Boolean);
}

export async function findRepo(cwd: string): Promise<Repo> {
  const asked = ["--show-toplevel", "--absolute-git-dir", "--show-prefix"];
  const [root = "", gitDir = "", folder = ""] = await Promise.all(
    asked.map(async (part) => {
      const { ok, stdout, stderr } = await tryGit(cwd, ["rev-parse", part]);
      if (ok) return stdout.replace(/\n$/, "");
      const why = plainLine(stderr, 300);
      throw new UserError(`A build needs a git repository. Make one with git init. (${why})`);
    }),
  );
  return { root, gitDir, folder, stateDir: join(gitDir, STATE_FOLDER) };
}
