// Decides which changes a build never commits unasked.
import { existsSync, lstatSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { plainLine } from "@pi-thrift/extension-kit";
import { createScanner, isEnvFile } from "@pi-thrift/secrets/scan";
import { isDependencyFolder, isLockFile } from "./dependencies.ts";
import { git, tryGit, type Where } from "./git.ts";
import { entriesAt } from "./tree.ts";

const MAX_NEW_FILE_BYTES = 500 * 1024;
const MAX_SCANNED_BYTES = 4 * 2 ** 20;
const MAX_NEW_FOLDER_FILES = 200;
const MAX_OUTPUT_FOLDER_FILES = 20;
const OUTPUT_FOLDER = /^(?:dist|build|out|coverage|target|htmlcov)$/;
const CACHE =
  /^(?:__pycache__|\.(?:next|nuxt|turbo|gradle|nyc_output|cache|parcel-cache|svelte-kit|DS_Store|eslintcache|coverage)|.+\.(?:egg-info|tsbuildinfo|pyc))$/;
const KEY_FILE = /^(?:\.netrc|\.pypirc|\.git-credentials|.+\.(?:p12|pfx|jks|keystore))$/;

export interface LeftOut {
  /** A folder's ends in a slash. */
  path: string;
  reason: string;
}

export interface Rules {
  /** The user's folder, whose .env files say which values are secret. */
  userRoot: string;
  /** Files or folders that the user asked for. */
  allow?: string[];
  /** Whether a file that is new to git is a copy of one that the user keeps out of it. */
  isPrivate?(path: string): boolean;
}

export function describeLeftOut(leftOut: LeftOut[]): string {
  const named = leftOut.map(({ path, reason }) => `${path} (${reason})`);
  return named.length > 0 ? plainLine(`Not committed: ${named.join(", ")}.`, 600) : "";
}

/** "a/b/c" has "a/" and "a/b/". */
export function foldersOf(path: string): string[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1));
}

export function isWithin(path: string, entry: string): boolean {
  return `${path}/`.startsWith(entry.replace(/\/?$/, "/"));
}

function folderReason(root: string, folder: string, files: number): string | undefined {
  const name = basename(folder);
  if (existsSync(join(root, folder, ".git"))) return "a repository of its own";
  if (isDependencyFolder(root, folder)) return "dependencies";
  if (CACHE.test(name) || existsSync(join(root, folder, "CACHEDIR.TAG"))) return "generated";
  return OUTPUT_FOLDER.test(name) && files > MAX_OUTPUT_FOLDER_FILES ? "generated" : undefined;
}

async function newFileReason(
  where: Where,
  path: string,
  bytes: number,
): Promise<string | undefined> {
  const name = basename(path);
  if (isEnvFile(name) || KEY_FILE.test(name)) return "may hold secrets";
  if (CACHE.test(name)) return "generated";
  if (name === "node_modules") return "dependencies";
  if (bytes <= MAX_NEW_FILE_BYTES || isLockFile(path)) return undefined;
  const isInLfs = (await git(where, ["check-attr", "filter", "--", path])).endsWith(": lfs");
  return isInLfs ? undefined : `over ${MAX_NEW_FILE_BYTES / 1024} KiB`;
}

/** The folders that `base` lacks and that are left out whole. */
function foldersLeftOut(root: string, paths: string[], tracked: Set<string>): LeftOut[] {
  const newFolders = (path: string): string[] =>
    foldersOf(path).filter((folder) => !tracked.has(folder.slice(0, -1)));
  const counts = (files: string[]): [string, number][] =>
    Array.from(
      Map.groupBy(files.flatMap(newFolders), (folder) => folder),
      ([folder, all]) => [folder, all.length],
    );
  const found = new Map<string, string>();
  const isFound = (path: string): boolean => foldersOf(path).some((folder) => found.has(folder));
  for (const [folder, files] of counts(paths)) {
    const reason = isFound(folder) ? undefined : folderReason(root, folder, files);
    if (reason) found.set(folder, reason);
  }
  // Counted without its dependencies, a new package is not mistaken for generated files.
  for (const [folder, files] of counts(paths.filter((path) => !isFound(path)))) {
    if (files > MAX_NEW_FOLDER_FILES && !isFound(folder))
      found.set(folder, `over ${MAX_NEW_FOLDER_FILES} new files`);
  }
  return Array.from(found, ([path, reason]) => ({ path, reason }));
}

/** Sorts the paths that have been added or changed since `base`. */
export async function sortChanges(
  where: Where,
  base: string,
  paths: string[],
  rules: Rules,
): Promise<{ kept: string[]; leftOut: LeftOut[] }> {
  if (paths.length === 0) return { kept: [], leftOut: [] };
  const tracked = new Set((await entriesAt(where, base)).map(({ path }) => path));
  const scan = createScanner(rules.userRoot);

  async function fileReason(path: string): Promise<string | undefined> {
    const stats = lstatSync(join(where.root, path), { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.isDirectory()) return "a submodule, which has commits of its own";
    if (!tracked.has(path)) {
      if (rules.isPrivate?.(path)) return "one of your ignored files";
      const reason = await newFileReason(where, path, stats.size);
      if (reason) return reason;
    }
    if (!stats.isFile() || stats.size > MAX_SCANNED_BYTES || isLockFile(path)) return undefined;
    const text = await readFile(join(where.root, path), "utf8");
    for (const { value, kind } of text.includes("\0") ? [] : await scan(text)) {
      // What the repository has already, such as a test's key, is no new leak.
      const input = value.split("\n").reduce((a, b) => (b.length > a.length ? b : a));
      const known = await tryGit(
        where,
        ["grep", "--quiet", "--fixed-strings", "-f", "-", base, "--"],
        { input },
      );
      if (!known.ok) return `holds a secret: ${kind}`;
    }
    return undefined;
  }

  const isAllowed = (path: string): boolean =>
    rules.allow?.some((entry) => isWithin(path, entry)) ?? false;
  const kept = paths.filter(isAllowed);
  const others = paths.filter((path) => !isAllowed(path));
  const leftOut = foldersLeftOut(where.root, others, tracked);
  const folders = new Set(leftOut.map(({ path }) => path));
  for (const path of others.filter(
    (each) => !foldersOf(each).some((folder) => folders.has(folder)),
  )) {
    const reason = await fileReason(path);
    if (reason) leftOut.push({ path, reason });
    else kept.push(path);
  }
  return { kept, leftOut };
}
