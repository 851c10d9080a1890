// Fills an index with a working tree's changes, less those that are left out.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { git, gitList, type Where } from "./git.ts";
import { foldersOf, type LeftOut, type Rules, sortChanges } from "./left-out.ts";
import { status } from "./worktree.ts";

/** Every path that differs from HEAD or from `base`, staged or not, with the files of new folders. */
async function changedPaths(where: Where, base: string | undefined): Promise<string[]> {
  const [entries, committed] = await Promise.all([
    status(where, "--untracked-files=all", "--ignore-submodules=none"),
    base ? gitList(where, ["diff-tree", "-r", "-z", "--name-only", base, "HEAD", "--"]) : [],
  ]);
  return [...new Set([...entries.map((entry) => entry.slice(3)), ...committed])];
}

/** A file is also gone when a folder has taken its place, or a file or link its folder's. */
function isGone(root: string, path: string): boolean {
  const at = (each: string): ReturnType<typeof lstatSync> =>
    lstatSync(join(root, each.replace(/\/$/, "")), { throwIfNoEntry: false });
  if (foldersOf(path).some((folder) => !at(folder)?.isDirectory())) return true;
  const stats = at(path);
  return !stats || (stats.isDirectory() && !at(`${path}/.git`));
}

/** With `indexFile`, the working tree's own index is only read. Without, `base` must be HEAD. */
export async function stageChanges(
  where: Where,
  base: string,
  rules: Rules,
  indexFile?: string,
): Promise<{ tree: string; leftOut: LeftOut[] }> {
  const paths = Object.groupBy(await changedPaths(where, indexFile && base), (path) =>
    isGone(where.root, path) ? "gone" : "present",
  );
  const { kept, leftOut } = await sortChanges(where, base, paths.present ?? [], rules);
  const index = indexFile ? { ...where, env: { ...where.env, GIT_INDEX_FILE: indexFile } } : where;
  const update = async (how: string[], list: string[] = []): Promise<unknown> =>
    list.length > 0 &&
    git(index, ["update-index", ...how, "-z", "--stdin"], { input: list.join("\0") });
  await git(index, ["read-tree", "--reset", "--no-sparse-checkout", base]);
  await update(["--force-remove"], paths.gone);
  await update(["--add", "--remove", "--replace"], kept);
  return { tree: await git(index, ["write-tree"]), leftOut };
}
