// Makes what pointed into one folder point into its copy.
import { realpathSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import type { Repo } from "../repo/git.ts";

export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** The root, and the name that the user's shell has for it if that goes through a link. */
export function namesOfRoot({ root, env }: Repo): string[] {
  for (let path = env.PWD ?? root; path !== dirname(path); path = dirname(path)) {
    if (realPath(path) === root) return [...new Set([root, path])];
  }
  return [root];
}

function realPath(path: string): string | undefined {
  try {
    return realpathSync(path);
  } catch {
    return undefined;
  }
}

/** Whole paths only: /srv/app is not in /srv/app-old or /old/srv/app. */
export function relocator(from: string[], to: string): (text: string) => string {
  const names = from.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  const pattern = new RegExp(
    `(?<=^|[^\\w./-]|file://|(?:^|\\s)-[A-Za-z])(?:${names})(?![\\w.+@~-])`,
    "g",
  );
  return (text) => text.replace(pattern, () => to);
}

/** The target for the copy of the link at `link`, which is under `from`. */
export function relocateLink(link: string, target: string, from: string, to: string): string {
  const absolute = resolve(dirname(link), target);
  const real = isInside(absolute, from) ? absolute : realPath(absolute);
  if (!real || !isInside(real, from)) return absolute;
  const moved = (path: string): string => resolve(to, relative(from, path));
  return relative(dirname(moved(link)), moved(real)) || ".";
}
