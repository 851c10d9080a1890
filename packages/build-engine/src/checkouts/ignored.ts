// Brings a checkout the files that a clone lacks: dependencies, and what else git ignores.
import { existsSync, lstatSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { isEnvFile } from "@pi-thrift/secrets/scan";
import { isDependencyFolder, isIgnoredDependency } from "../repo/dependencies.ts";
import { gitList, type Repo, type Where } from "../repo/git.ts";
import { foldersOf } from "../repo/left-out.ts";
import { status } from "../repo/worktree.ts";
import { hooksPathOf } from "./config.ts";
import { type Copy, copyItems, listItems, type Size } from "./copy.ts";
import { isInside } from "./relocate.ts";

/** For each checkout. */
export const COPY_LIMIT: Size = { files: 500_000, bytes: 5 * 2 ** 30 };

export interface Entry {
  /** A file, or a folder that is ignored as a whole. */
  path: string;
  /** Settings are .env files, and the scripts through which git reaches the user's hooks. */
  kind: "dependencies" | "settings" | "other";
}

/** With no .gitignore, dependencies and .env files are merely untracked, and they count too. */
export async function ignoredEntries(repo: Repo, where: Where = repo): Promise<Entry[]> {
  const { root } = where;
  const [listed, hooks] = await Promise.all([
    status(where, "--ignored=matching", "--untracked-files=normal", "--ignore-submodules=all"),
    hooksPathOf(repo),
  ]);
  const marked = (mark: string): string[] =>
    listed.filter((line) => line.startsWith(mark)).map((line) => line.slice(3));
  const isSettings = (path: string): boolean =>
    isEnvFile(basename(path)) ||
    (hooks !== undefined && isInside(join(root, path), resolve(root, hooks)));
  const found = new Map<string, Entry["kind"]>();
  const add = (path: string, kind: Entry["kind"]): unknown =>
    found.set(path.replace(/\/$/, ""), kind);
  const isFound = (path: string): boolean =>
    foldersOf(path).some((folder) => found.has(folder.slice(0, -1)));

  for (const path of marked("?? ")) {
    const isPlainFolder = path.endsWith("/") && !isDependencyFolder(root, path);
    const inside = isPlainFolder
      ? await gitList(where, [
          "--literal-pathspecs",
          "ls-files",
          "-z",
          "--others",
          "--exclude-standard",
          "--",
          path,
        ])
      : [path];
    for (const folder of new Set([path, ...inside.flatMap(foldersOf)])) {
      if (folder.startsWith(path) && !isFound(folder) && isDependencyFolder(root, folder))
        add(folder, "dependencies");
    }
    for (const file of inside) if (!isFound(file) && isSettings(file)) add(file, "settings");
  }
  for (const path of marked("!! ")) {
    // An environment may hold a .gitignore of its own, and git then lists what is in it.
    const folder = foldersOf(path).find(
      (each) =>
        existsSync(join(root, each, "pyvenv.cfg")) && existsSync(join(root, each, ".gitignore")),
    );
    if (isFound(path) || basename(path) === "__pycache__") continue;
    if (folder || isIgnoredDependency(root, path)) add(folder ?? path, "dependencies");
    else add(path, isSettings(path) ? "settings" : "other");
  }
  return Array.from(found, ([path, kind]) => ({ path, kind }));
}

/** Copies those that are missing, within the limit. Gives the paths that were too large. */
export async function copyMissing(
  copy: Copy,
  entries: Entry[],
  limit = COPY_LIMIT,
): Promise<string[]> {
  const room = { ...limit };
  const tooLarge: string[] = [];
  const order = ["settings", "dependencies", "other"];
  for (const { path } of entries.toSorted(
    (a, b) => order.indexOf(a.kind) - order.indexOf(b.kind),
  )) {
    const at = (each: string): ReturnType<typeof lstatSync> =>
      lstatSync(join(copy.to, each.replace(/\/$/, "")), { throwIfNoEntry: false });
    // A step may have put a file or a link where one of its folders was.
    if (foldersOf(path).some((folder) => at(folder)?.isDirectory() === false) || at(path)) continue;
    const items = await listItems(copy, path, room);
    if (!items) {
      tooLarge.push(path);
      continue;
    }
    room.files -= items.length;
    room.bytes -= items.reduce((sum, { bytes }) => sum + bytes, 0);
    await copyItems(copy, items);
  }
  return tooLarge;
}
