// Where checkouts are kept, and the removal of those that a killed Pi left.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { homedir, hostname, tmpdir } from "node:os";
import { basename, isAbsolute, join } from "node:path";
import { hasCode, UserError } from "@pi-thrift/core";
import { runProgram } from "@pi-thrift/extension-kit/run-program";
import type { Repo } from "../repo/git.ts";
import { dropKeptCommits } from "../repo/objects.ts";
import { isInside } from "./relocate.ts";

/** Test runners and linters skip any path with one of these in it. */
const SKIPPED = /\.git|node_modules/;

function shortHash(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 6);
}

function canUse(folder: string, repo: Repo): boolean {
  const isFit = (path: string): boolean =>
    isAbsolute(path) && !SKIPPED.test(path) && !isInside(path, repo.root);
  try {
    if (!isFit(folder)) return false;
    // Copies of .env files go here.
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return isFit(realpathSync(folder));
  } catch {
    return false;
  }
}

/** The cache comes first: it is usually on the project's disk, where a copy can share its blocks. */
function checkoutsFolder(repo: Repo): string {
  const cache = repo.env.XDG_CACHE_HOME || join(repo.env.HOME ?? homedir(), ".cache");
  const folders = [
    join(cache, "pi-thrift", "checkouts"),
    join(tmpdir(), `pi-thrift-checkouts-${process.getuid?.() ?? 0}`),
  ];
  const folder = folders.find((each) => canUse(each, repo));
  if (folder) return realpathSync(folder);
  throw new UserError(
    "There is no place for a build's checkouts. Set XDG_CACHE_HOME to a writable folder outside the repository.",
  );
}

/** Outlasts a pause, and holds the dependencies that the build's steps have installed. */
export function buildFolder(repo: Repo, buildId: string): string {
  return join(checkoutsFolder(repo), `${shortHash(repo.stateDir)}-${buildId}`);
}

/** Named for this process, so that any other can tell when it has been abandoned. */
export function runFolderPrefix(repo: Repo): string {
  return join(checkoutsFolder(repo), `${shortHash(hostname())}.${process.pid}.`);
}

/** Some tools take a project's name from its folder. */
export function projectName(repo: Repo): string {
  const name = basename(repo.root);
  return name && !SKIPPED.test(name) ? name : "project";
}

export async function remove(path: string): Promise<void> {
  const options = { recursive: true, force: true, maxRetries: 3 };
  await rm(path, options).catch(async () => {
    // Go's module cache, for one, is made of read-only folders.
    await runProgram(["chmod", "-R", "u+rwX", path], { cwd: tmpdir(), env: process.env });
    await rm(path, options);
  });
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return !hasCode(error, "ESRCH");
  }
}

/** Removes the checkouts of every Pi on this machine that has died, whatever their repository. */
export async function sweepCheckouts(repo: Repo): Promise<void> {
  const folder = checkoutsFolder(repo);
  for (const name of await readdir(folder)) {
    const [host, pid] = name.split(".");
    if (host !== shortHash(hostname()) || isAlive(Number(pid))) continue;
    // Another Pi may be sweeping too, and what is left waits for the next sweep.
    await remove(join(folder, name)).catch(() => {});
  }
}

/** For a build that has ended: drops all that was kept for it but its branch. */
export async function forgetBuild(repo: Repo, buildId: string): Promise<void> {
  const folder = buildFolder(repo, buildId);
  await Promise.all([dropKeptCommits(repo, buildId), existsSync(folder) && remove(folder)]);
}
