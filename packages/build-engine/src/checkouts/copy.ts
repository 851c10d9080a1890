// Copies files that git does not have. Never hard links: a write through one would change the original.
import {
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  type Stats,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { hasCode, messageOf, UserError } from "@pi-thrift/core";
import { isInside, relocateLink } from "./relocate.ts";

/** Launchers, editable installs, package managers' records and local settings hold absolute paths. */
const HOLDS_PATHS =
  /(?:^|\/)(?:\.?bin|Scripts|hooks)\/[^/]+$|\.(?:pth|egg-link)$|(?:^|\/)_+editable[^/]*\.py$|(?:^|\/)(?:direct_url\.json|pyvenv\.cfg|\.modules\.yaml|\.pnpm-workspace-state[^/]*|package_config\.json|CMakeCache\.txt|\.env[^/]*)$/;
const MAX_REWRITTEN_BYTES = 2 ** 20;
/** Compiled Python names its source by its old path. */
const NEVER_COPIED = "__pycache__";
/** One call after another is quicker than Node's thread pool, so the screen is given a turn this often. */
const TURN_MS = 15;

export interface Copy {
  from: string;
  to: string;
  relocate(text: string): string;
  signal?: AbortSignal;
}

export interface Item {
  path: string;
  kind: "folder" | "file" | "link";
  bytes: number;
}

export interface Size {
  files: number;
  bytes: number;
}

function pacer(signal?: AbortSignal): () => Promise<void> | undefined {
  let lastTurn = performance.now();
  return () => {
    if (performance.now() - lastTurn < TURN_MS) return undefined;
    return setImmediate().then(() => {
      signal?.throwIfAborted();
      lastTurn = performance.now();
    });
  };
}

/** The user goes on working, so a file may vanish at any moment; and some are not theirs to read. */
function unlessUnreadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "EACCES"].some((code) => hasCode(error, code))) return undefined;
    throw error;
  }
}

function kindOf(stats: Stats): Item["kind"] | undefined {
  if (stats.isDirectory()) return "folder";
  if (stats.isSymbolicLink()) return "link";
  return stats.isFile() ? "file" : undefined;
}

/** All that is in `entry`, folders first. Undefined as soon as that is more than `room`. */
export async function listItems(
  { from, signal }: Copy,
  entry: string,
  room?: Size,
): Promise<Item[] | undefined> {
  const pace = pacer(signal);
  const items: Item[] = [];
  const paths = [entry];
  let bytes = 0;
  for (const path of paths) {
    await pace();
    const source = `${from}/${path}`;
    let stats = unlessUnreadable(() => lstatSync(source));
    // A linked node_modules or .env is copied, or the build would write to the one that the user has.
    if (path === entry && stats?.isSymbolicLink()) {
      const real = unlessUnreadable(() => realpathSync(source));
      if (real && !isInside(real, from) && !isInside(from, real)) stats = lstatSync(real);
    }
    const kind = stats && kindOf(stats);
    // A .git file leads to the user's own repository.
    if (!stats || !kind || (kind !== "folder" && path.endsWith("/.git"))) continue;
    items.push({ path, kind, bytes: stats.size });
    bytes += stats.size;
    if (room && (items.length > room.files || bytes > room.bytes)) return undefined;
    if (kind !== "folder") continue;
    for (const name of unlessUnreadable(() => readdirSync(source)) ?? []) {
      if (name !== NEVER_COPIED) paths.push(`${path}/${name}`);
    }
  }
  return items;
}

function copyFile({ relocate }: Copy, { path, bytes }: Item, source: string, target: string): void {
  copyFileSync(source, target, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
  if (bytes > MAX_REWRITTEN_BYTES || !HOLDS_PATHS.test(path)) return;
  const text = readFileSync(target, "utf8");
  const moved = /[\0\uFFFD]/.test(text) ? text : relocate(text);
  if (moved === text) return;
  const { mode } = lstatSync(target);
  rmSync(target);
  writeFileSync(target, moved, { mode });
}

function copyItem(copy: Copy, item: Item): void {
  const { from, to } = copy;
  const [source, target] = [`${from}/${item.path}`, `${to}/${item.path}`];
  if (item.kind === "folder") mkdirSync(target, { recursive: true });
  else if (item.kind === "file") copyFile(copy, item, source, target);
  else symlinkSync(relocateLink(source, readlinkSync(source), from, to), target);
}

/** `items` are one entry's, from `listItems`. */
export async function copyItems(copy: Copy, items: Item[]): Promise<void> {
  const pace = pacer(copy.signal);
  if (items[0]) mkdirSync(dirname(join(copy.to, items[0].path)), { recursive: true });
  for (const item of items) {
    await pace();
    try {
      unlessUnreadable(() => copyItem(copy, item));
    } catch (cause) {
      if (hasCode(cause, "EEXIST")) continue;
      throw new UserError(
        `Cannot copy ${item.path} to ${copy.to}: ${messageOf(cause)}. Make room there, or set XDG_CACHE_HOME.`,
        { cause },
      );
    }
  }
}

export async function copyEntry(copy: Copy, entry: string): Promise<void> {
  await copyItems(copy, (await listItems(copy, entry)) ?? []);
}
