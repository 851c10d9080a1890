// A local clone that borrows the user's objects, and has copies of their refs, settings and hooks.
import { existsSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { askGit, git, gitList, type Repo, type Where } from "../repo/git.ts";
import { copyEntry } from "./copy.ts";
import { isInside } from "./relocate.ts";

export interface Clone extends Where {
  relocate(text: string): string;
}

/** These describe the user's own working tree, or would have git work in the background. */
const NOT_COPIED =
  /^(?:core\.(?:worktree|bare|repositoryformatversion|sparsecheckout\w*|fsmonitor|splitindex)$|index\.sparse$|extensions\.|include(?:if)?\.|branch\.|submodule\.|maintenance\.|remote\..*\.(?:pushurl|mirror)$)/;
const NO_PUSH = "a-build-cannot-push://";
const NO_HOOKS = ["-c", "core.hooksPath=/dev/null"];
const UNDER_WAY = [
  "MERGE_HEAD",
  "CHERRY_PICK_HEAD",
  "REVERT_HEAD",
  "rebase-merge",
  "rebase-apply",
  "sequencer",
];

type Setting = [key: string, value: string];

function configText(settings: Setting[]): string {
  const quoted = (text: string): string =>
    `"${text.replace(/["\\]/g, "\\$&").replace(/\n/g, "\\n")}"`;
  return settings
    .map(([key, value]) => {
      const [, section, subsection, name] = /^([^.]+)\.(?:(.*)\.)?([^.]+)$/s.exec(key) ?? [];
      return `[${section}${subsection === undefined ? "" : ` ${quoted(subsection)}`}]\n\t${name} = ${quoted(value)}\n`;
    })
    .join("");
}

/** As they are in the user's folder: an `includeIf` for that folder would not hold in the clone. */
async function settingsOf(source: Repo): Promise<Record<"global" | "local", Setting[]>> {
  const listed = await git(source, ["config", "--list", "--show-scope", "-z"]);
  const settings: Record<"global" | "local", Setting[]> = { global: [], local: [] };
  for (const [, scope, key = "", value = "true"] of listed.matchAll(
    /([^\0]+)\0([^\0\n]+)(?:\n([^\0]*))?\0/g,
  )) {
    if (NOT_COPIED.test(key) || scope === "system" || scope === "command") continue;
    settings[scope === "global" ? "global" : "local"].push([key, value]);
  }
  return settings;
}

/** The clone's stand-in for ~/.gitconfig, so that `git config --global` there changes nothing else. */
export function globalConfigOf(root: string): string {
  return join(dirname(root), ".gitconfig");
}

async function writeConfig(source: Repo, clone: Clone, gitDir: string): Promise<void> {
  const [{ global, local }, format] = await Promise.all([
    settingsOf(source),
    git(source, ["rev-parse", "--show-object-format"]),
  ]);
  const all = [...global, ...local];
  const last = (name: string): string | undefined => all.findLast(([key]) => key === name)?.[1];
  const remotes = all.filter(([key]) => /^remote\..*\.url$/.test(key));
  const hooks = last("core.hookspath");
  const hooksFolder = hooks && !hooks.startsWith("~") ? resolve(source.root, hooks) : undefined;
  const own: Setting[] = [
    ["core.repositoryformatversion", format === "sha1" ? "0" : "1"],
    ...(format === "sha1" ? [] : [["extensions.objectformat", format] satisfies Setting]),
    ...local.map(([key, value]): Setting => [key, clone.relocate(value)]),
    ...(hooksFolder
      ? [
          [
            "core.hookspath",
            isInside(hooksFolder, source.root) ? clone.relocate(hooksFolder) : hooksFolder,
          ] satisfies Setting,
        ]
      : []),
    // Any address at all begins with "". A remote also needs its own, in case the user's rules match more of it.
    [`url.${NO_PUSH}.pushInsteadOf`, ""],
    ...remotes.map(([key]): Setting => [key.replace(/url$/, "pushurl"), NO_PUSH]),
    ["lfs.storage", resolve(source.commonDir, last("lfs.storage") ?? "lfs")],
    ["gc.auto", "0"],
    ["maintenance.auto", "false"],
  ];
  // `git config`, as husky runs it on an install, will not change a setting that is there twice.
  const once = own.filter(
    ([key], at) =>
      !/^(?:core|gc|lfs)\./.test(key) || at === own.findLastIndex(([other]) => other === key),
  );
  await writeFile(join(gitDir, "config"), configText(once));
  if (clone.env.GIT_CONFIG_GLOBAL === globalConfigOf(clone.root))
    await writeFile(globalConfigOf(clone.root), configText(global));
}

/** Makes the clone's git folder, or puts right whatever a builder has done to it. No file is touched. */
export async function prepareClone(source: Repo, clone: Clone): Promise<void> {
  const gitDir = join(clone.root, ".git");
  const isNew = !existsSync(join(gitDir, "objects", "info", "alternates"));
  const stale = isNew ? [""] : ["hooks", "info", ...UNDER_WAY];
  await Promise.all(stale.map((name) => rm(join(gitDir, name), { recursive: true, force: true })));
  await Promise.all(
    ["objects/info", "refs/heads", "info"].map((name) =>
      mkdir(join(gitDir, name), { recursive: true }),
    ),
  );
  const copy = { from: source.commonDir, to: gitDir, relocate: clone.relocate };
  for (const entry of ["info/exclude", "info/attributes", "shallow", "git-crypt"])
    await copyEntry(copy, entry);
  // A hook is often a link to a script in the working tree.
  const hooks =
    source.commonDir === join(source.root, ".git")
      ? { ...copy, from: source.root, to: clone.root }
      : undefined;
  await Promise.all([
    copyEntry(hooks ?? copy, hooks ? ".git/hooks" : "hooks"),
    writeConfig(source, clone, gitDir),
  ]);
  if (!isNew) return;
  const refs = await git(source, [
    "for-each-ref",
    "--format=%(objectname) %(refname)",
    "refs/heads",
    "refs/tags",
    "refs/remotes",
  ]);
  await writeFile(join(gitDir, "packed-refs"), refs && `${refs}\n`);
  await writeFile(join(gitDir, "HEAD"), "ref: refs/heads/main\n");
  await writeFile(
    join(gitDir, "objects", "info", "alternates"),
    `${join(source.commonDir, "objects")}\n`,
  );
}

/** Points HEAD at the commit, on a branch: some hooks refuse to run on none. */
export async function pointHead(clone: Where, branch: string, commit: string): Promise<void> {
  await writeFile(join(clone.root, ".git", "HEAD"), `ref: refs/heads/${branch}\n`);
  await git(clone, [...NO_HOOKS, "update-ref", "HEAD", commit]);
}

/** Makes the files those of the commit. `spared` paths and ignored ones stay. */
export async function resetClone(
  clone: Where,
  branch: string,
  commit: string,
  spared: string[],
): Promise<void> {
  const gitDir = join(clone.root, ".git");
  await rm(join(gitDir, "index.lock"), { force: true });
  await pointHead(clone, branch, commit);
  // Unstaged first, or a copied file that the builder staged would be deleted as one of its own.
  await git(clone, ["read-tree", "--reset", commit]);
  await git(clone, ["read-tree", "--reset", "-u", commit]);
  await whileIgnoring(clone, spared, () => git(clone, ["clean", "-ffdq"]));
}

export async function whileIgnoring<Result>(
  clone: Where,
  paths: string[],
  run: () => Promise<Result>,
): Promise<Result> {
  const file = join(clone.root, ".git", "info", "exclude");
  const before = await readFile(file, "utf8").catch(() => "");
  const patterns = paths.map(
    (path) => `/${path.replace(/[\\*?[ ]/g, "\\$&").replace(/\n/g, "?")}\n`,
  );
  await writeFile(file, `${before}\n${patterns.join("")}`);
  try {
    return await run();
  } finally {
    await writeFile(file, before);
  }
}

/** The submodules that a commit has, and the commit of each. */
export async function submodulesAt(
  where: Where,
  commit: string,
): Promise<{ path: string; commit: string }[]> {
  if ((await askGit(where, ["cat-file", "-e", `${commit}:.gitmodules`])) === undefined) return [];
  return (await gitList(where, ["ls-tree", "-r", "-z", commit])).flatMap((entry) => {
    const [, id, path] = /^160000 commit (\w+)\t(.*)$/s.exec(entry) ?? [];
    return id && path ? [{ path, commit: id }] : [];
  });
}
