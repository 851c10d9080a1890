// A real repository in a folder of its own, with a home of its own.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { type CheckoutOptions, type Checkouts, openCheckouts } from "../src/checkouts/checkouts.ts";
import { findRepo, type Repo } from "../src/repo/git.ts";

interface Project {
  repo: Repo;
  root: string;
  home: string;
  head(): string;
  /** Runs a script in the project, or in a checkout. Throws if it fails. */
  sh(script: string, where?: { cwd: string; env: NodeJS.ProcessEnv }): string;
  write(files: Record<string, string>): void;
  /** All that the user could lose: files, index, branches, stash and settings. */
  state(): string;
  open(options?: Partial<CheckoutOptions>): Checkouts;
}

export const SHELL = { path: "bash" };

export async function createProject(
  files: Record<string, string> = { "a.txt": "a\n" },
): Promise<Project> {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "checkouts-")));
  const root = join(home, "app");
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: "1" };
  const opened: Checkouts[] = [];
  vi.stubEnv("HOME", home);
  onTestFinished(async () => {
    await Promise.all(opened.map((checkouts) => checkouts.close()));
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true, force: true });
  });
  const sh: Project["sh"] = (script, { cwd, env: variables } = { cwd: root, env }) =>
    execFileSync("bash", ["-ec", script], {
      cwd,
      env: variables,
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  function write(written: Record<string, string>): void {
    for (const [path, text] of Object.entries(written)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
    }
  }
  write(files);
  writeFileSync(
    join(home, ".gitconfig"),
    '[user]\nname = User\nemail = user@example.com\n[protocol "file"]\nallow = always\n',
  );
  sh("git init -qb main && git add -A && git commit -qm Start");
  const repo = await findRepo(root, env);
  return {
    repo,
    root,
    home,
    sh,
    write,
    head: () => sh("git rev-parse HEAD"),
    state: () =>
      sh(`find . -path ./.git -prune -o -type f -exec cksum {} + | sort
        git ls-files -s; git for-each-ref refs/heads refs/tags refs/stash; cat .git/HEAD .git/config ~/.gitconfig`),
    open(options): Checkouts {
      const checkouts = openCheckouts({ repo, buildId: "b1", shell: SHELL, setup: [], ...options });
      opened.push(checkouts);
      return checkouts;
    },
  };
}
