// Which folders hold installed dependencies, and which files say what they should hold.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";

const ALWAYS =
  /^(?:node_modules|bower_components|jspm_packages|\.pnpm-store|\.pnp\.[\w.]+|__pypackages__|\.tox|\.nox|\.eggs|\.pixi|\.bundle|\.dart_tool|\.terraform|Pods|lua_modules|elm-stuff)$/;
/** These names may also be a project's own source, unless git ignores them. */
const IF_IGNORED = /(?:^|\/)(?:vendor|deps|\.yarn|Carthage|[^/]+\.egg-info)(?:\/|$)/;
/** What marks a Python or conda environment, or Composer's or Bundler's folder, under any name. */
const MARKERS = ["pyvenv.cfg", "conda-meta", "composer/installed.json", "bundle/ruby"];
const LOCK_FILE =
  /^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb|go\.sum|.+\.lock)$/;

/** `path` is from `root`. */
export function isDependencyFolder(root: string, path: string): boolean {
  return (
    ALWAYS.test(basename(path)) || MARKERS.some((marker) => existsSync(join(root, path, marker)))
  );
}

export function isIgnoredDependency(root: string, path: string): boolean {
  return IF_IGNORED.test(path) || isDependencyFolder(root, path);
}

export function isLockFile(path: string): boolean {
  return LOCK_FILE.test(basename(path));
}

/** What a file asks to have installed, as text to compare. Undefined for a file that has no say. */
export function dependenciesIn(path: string): ((text: string) => string) | undefined {
  const name = basename(path);
  if (name === "package.json")
    return (text) =>
      text
        .match(/"\w*dependencies"\s*:\s*\{[^}]*\}/gi)
        ?.join()
        .replace(/\s/g, "") ?? "";
  const isList = /^(?:requirements.*\.txt|pyproject\.toml|setup\.(?:py|cfg)|Pipfile|Gemfile)$/.test(
    name,
  );
  return isList || isLockFile(path) ? (text): string => text : undefined;
}
