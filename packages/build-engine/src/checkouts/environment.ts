// The environment of a checkout: nothing in it leads back to the user's folder.
import { existsSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { runProgram } from "@pi-thrift/extension-kit/run-program";
import type { Shell } from "../repo/gates.ts";
import type { Repo } from "../repo/git.ts";
import { globalConfigOf } from "./config.ts";
import { isInside } from "./relocate.ts";

/** Set when Pi is started from a hook or an alias. They would aim git at the user's repository. */
const GIT_PLACES =
  /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|PREFIX|CONFIG)$/;
const PYTHON_PROJECT = ["pyproject.toml", "setup.py", "setup.cfg"];
/** Prints the folders from which Python imports, with those that setuptools' editable finders add. */
const IMPORT_FOLDERS = `import os, sys
for path in sys.path: print(path)
for name, module in list(sys.modules.items()):
    if name.startswith("__editable__"):
        for path in getattr(module, "MAPPING", {}).values(): print(os.path.dirname(path))`;

/** Where a Python project's packages usually are, for an interpreter that only a gate knows of. */
function packageFolders(project: string): string[] {
  if (!PYTHON_PROJECT.some((file) => existsSync(join(project, file)))) return [];
  if (existsSync(join(project, "src"))) return [join(project, "src")];
  return readdirSync(project).some((name) => existsSync(join(project, name, "__init__.py")))
    ? [project]
    : [];
}

/**
 * The folders of the user's that an editable install in an environment elsewhere imports from.
 * That environment is not copied, so PYTHONPATH has to put the checkout's folders before them.
 */
export async function editableFolders(
  { root, folder, env }: Repo,
  shell: Shell,
): Promise<string[]> {
  const usual = [resolve(root, folder), root].flatMap(packageFolders);
  const isActivated = env.VIRTUAL_ENV || env.CONDA_PREFIX || shell.prefix?.includes("activate");
  if (usual.length === 0 && !isActivated) return [];
  // The prefix may activate an environment.
  const script = `${shell.prefix ?? ""}\npython3 -I -B -c '${IMPORT_FOLDERS}'`;
  const { stdout } = await runProgram([shell.path, "-c", script], {
    cwd: tmpdir(),
    env,
    timeoutMs: 10_000,
  });
  const asked = stdout
    .split(/\r?\n/)
    .filter(
      (path) => isAbsolute(path) && isInside(path, root) && !/[/\\]lib[/\\]python/i.test(path),
    );
  return [...new Set([...asked, ...usual])];
}

export function environmentOf(
  repo: Repo,
  root: string,
  relocate: (text: string) => string,
  editable: string[],
): NodeJS.ProcessEnv {
  const pythonPath = [repo.env.PYTHONPATH, ...editable].filter(Boolean).join(delimiter);
  const variables = Object.entries({ ...repo.env, ...(pythonPath && { PYTHONPATH: pythonPath }) });
  // A repository of dotfiles is the home folder, which must stay where it is.
  const isHome = repo.env.HOME !== undefined && isInside(repo.env.HOME, repo.root);
  const moved = variables
    .filter(([name]) => !GIT_PLACES.test(name))
    .map(([name, value]) => [name, value && !isHome ? relocate(value) : value]);
  return {
    ...Object.fromEntries(moved),
    GIT_CONFIG_GLOBAL: globalConfigOf(root),
    // Without its own .git, git would otherwise find a repository further up.
    GIT_CEILING_DIRECTORIES: dirname(root),
  };
}
