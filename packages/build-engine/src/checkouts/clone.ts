// A local clone that borrows the user's objects, and has copies of their refs, settings and hooks.
import { existsSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { git, type Repo, type Where } from "../repo/git.ts";
import { type Clone, writeConfig } from "./config.ts";
import { copyEntry } from "./copy.ts";

const UNDER_WAY = [
  "MERGE_HEAD",
  "CHERRY_PICK_HEAD",
  "REVERT_HEAD",
  "rebase-merge",
  "rebase-apply",
  "sequencer",
];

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
  await writeFile(join(clone.root, ".git", "refs", "heads", branch), `${commit}\n`);
}

/** Makes the files those of the commit. `spared` paths and ignored ones stay. */
export async function resetClone(
  clone: Where,
  branch: string,
  commit: string,
  spared: string[],
): Promise<void> {
  const gitDir = join(clone.root, ".git");
  const isNew =
    !existsSync(join(gitDir, "refs", "heads", branch)) && !existsSync(join(gitDir, "index"));
  await rm(join(gitDir, "index.lock"), { force: true });
  await pointHead(clone, branch, commit);
  // Unstaged first, or a copied file that the builder staged would be deleted as one of its own.
  if (!isNew) await git(clone, ["read-tree", "--reset", commit]);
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
