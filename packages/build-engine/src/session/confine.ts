// Keeps a session's tools in its checkout. This stops mistakes, and is no sandbox.
import { readlinkSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { isInside } from "../checkouts/relocate.ts";

const MAX_LINKS = 40;
/** Each is looked up on disk, and a longer command is mostly a file's text. */
const MAX_WORDS = 500;
const PUSHING = /(^|[\s;&|(`'"])git(\s+-\S+(\s+[^\s-]\S*)?)*\s+push\b/;
const GH = /(^|[;&|(`\n])\s*gh\s+(?!(\S+\s+)?(view|list|diff|status)\b)/;

export interface Bounds {
  cwd: string;
  root: string;
  userRoot: string;
}

export type Placed = { path: string } | { refusal: string };

/** Where a path leads, also if it, or what a link points to, is not there yet. */
function realPath(path: string, links = 0): string {
  try {
    return realpathSync.native(path);
  } catch {
    if (dirname(path) === path || links > MAX_LINKS) return path;
    const folder = realPath(dirname(path), links);
    try {
      return realPath(resolve(folder, readlinkSync(path)), links + 1);
    } catch {
      return join(folder, basename(path));
    }
  }
}

function expand(given: string, cwd: string): string {
  if (given.startsWith("file:///")) return fileURLToPath(given);
  return resolve(cwd, given.replace(/^(~|\$HOME|\$\{HOME\})(?=[/\\]|$)/, homedir));
}

/** A path in the user's folder becomes the same place in the checkout. */
export function inCheckout({ root, userRoot }: Bounds, path: string): string {
  const isUsers = isInside(path, userRoot) && !isInside(path, root);
  return isUsers ? join(root, relative(userRoot, path)) : path;
}

/** `readable` are folders outside the checkout that this call may use. */
export function placePath(bounds: Bounds, given: string, readable?: string[]): Placed {
  // Some versions of Pi drop a leading @, so both readings must be inside.
  const [path = "", bare = ""] = [given, given.replace(/^@/, "")].map((it) =>
    expand(it, bounds.cwd),
  );
  const isFullOutput =
    dirname(path) === resolve(tmpdir()) && /^pi-\w+-\w+\.log$/.test(basename(path));
  if (readable && (isFullOutput || readable.some((folder) => isInside(path, folder))))
    return { path };
  const root = realPath(bounds.root);
  const meant = /^@[~/.]/.test(given) ? bare : path;
  const moved = inCheckout(bounds, meant);
  const reals = [moved, inCheckout(bounds, bare)].map((it) => realPath(it));
  if (!reals.every((it) => isInside(it, root)))
    return { refusal: `${given} is outside this build's checkout. Use a path inside it.` };
  if (!readable && reals.some((it) => /(^|[/\\])\.git([/\\]|$)/i.test(relative(root, it))))
    return { refusal: "A build does not change git's own files." };
  return { path: moved };
}

/** Why a shell command must not run. */
export function commandRefusal(bounds: Bounds, command: string): string | undefined {
  if (PUSHING.test(command) || GH.test(command)) return "A build does not touch a remote.";
  const [root, userRoot] = [realPath(bounds.root), realPath(bounds.userRoot)];
  const plain = command.replace(/\\ /g, " ").replace(/["']/g, "");
  const spelled = plain
    .replace(/(?<![\w/])~(?=\/)|\$HOME\b|\$\{HOME\}/g, homedir)
    .replaceAll(bounds.root, ".");
  // As text, which finds a folder with spaces in its name, and one inside a script.
  const isNamed = [bounds.userRoot, userRoot].some((folder) =>
    spelled
      .split(folder)
      .some(
        (before, at, parts) =>
          at + 1 < parts.length && !/[\w.]$/.test(before) && !/^[\w.-]/.test(parts[at + 1] ?? ""),
      ),
  );
  const isReached = [...new Set(plain.split(/[\s;&|()<>=`,]+/))]
    .slice(0, MAX_WORDS)
    .map((word) => realPath(expand(word.replace(/^file:(\/\/)?/, ""), bounds.cwd)))
    .some((path) => isInside(path, userRoot) && !isInside(path, root));
  return isNamed || isReached
    ? "That is the user's own folder, which a build never touches. You are in a copy of it: use relative paths."
    : undefined;
}
