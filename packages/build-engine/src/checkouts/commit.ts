// Turns what a builder left in its checkout into one commit, whatever it did with git meanwhile.
import { existsSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { failuresFirst } from "../repo/failures.ts";
import { type GitOptions, git, gitList, LOCK_WAIT_MS, tryGit } from "../repo/git.ts";
import { isWithin, type LeftOut, type Rules } from "../repo/left-out.ts";
import { conventionAt, messagesFor, type Wording } from "../repo/message.ts";
import { applyCommit, keepCommit, makeUnsignedCommit, treeOf } from "../repo/objects.ts";
import { stageChanges } from "../repo/stage.ts";
import { branchOf, type Checkout } from "./checkout.ts";
import { pointHead, prepareClone, whileIgnoring } from "./clone.ts";
import { hooksPathOf } from "./config.ts";
import { copyMissing } from "./ignored.ts";
import { keepInstalled } from "./installed.ts";

const KEPT_OUTPUT = 2_000;
/** Once as it is, once in other words, and once with what a formatting hook changed. */
const COMMIT_TRIES = 3;

export type StepCommit = { leftOut: LeftOut[] } & (
  | { kind: "committed"; commit: string }
  | { kind: "empty" }
  | { kind: "refused"; output: string }
);

/** A lock that outlasts the wait is one that a killed command left: no one else works here. */
async function clearIndexLock({ root }: Checkout): Promise<void> {
  const lock = join(root, ".git", "index.lock");
  const giveUpAt = performance.now() + LOCK_WAIT_MS;
  while (existsSync(lock) && performance.now() < giveUpAt) await sleep(50);
  await rm(lock, { force: true });
}

function rulesFor({ repo, copied }: Checkout, allow?: string[]): Rules {
  return {
    userRoot: repo.root,
    allow,
    // The step may have rewritten .gitignore.
    isPrivate: (path) =>
      copied.some((entry) => isWithin(path, entry)) && existsSync(join(repo.root, path)),
  };
}

/** husky's scripts are ignored files, and git runs no hook at all once they have been cleaned away. */
async function restoreHooks({ repo, root, copied, relocate }: Checkout): Promise<void> {
  const hooks = await hooksPathOf(repo);
  const paths = copied.filter((path) => hooks && (isWithin(path, hooks) || isWithin(hooks, path)));
  await copyMissing(
    { from: repo.root, to: root, relocate },
    paths.map((path) => ({ path, kind: "settings" })),
  );
}

/** Takes back the builder's own commits and settings, keeps its files, and stages them. */
async function stage(
  checkout: Checkout,
  allow?: string[],
): Promise<{ tree: string; leftOut: LeftOut[] }> {
  const { repo, base } = checkout;
  await clearIndexLock(checkout);
  await prepareClone(repo, checkout);
  await pointHead(checkout, branchOf(checkout), base);
  await restoreHooks(checkout);
  return stageChanges(checkout, base, rulesFor(checkout, allow));
}

/** The tree that a commit would have now. It changes nothing that a builder at work could notice. */
async function currentTree(checkout: Checkout): Promise<string> {
  // Unless the builder has deleted .git, which is then made again.
  if (!existsSync(join(checkout.root, ".git", "HEAD"))) return (await stage(checkout)).tree;
  const index = join(checkout.root, ".git", `index-${crypto.randomUUID()}`);
  try {
    return (await stageChanges(checkout, checkout.base, rulesFor(checkout), index)).tree;
  } finally {
    await rm(index, { force: true });
  }
}

/** The files that a commit would change now. */
export async function changedFiles(checkout: Checkout): Promise<string[]> {
  const tree = await currentTree(checkout);
  return gitList(checkout, ["diff-tree", "-r", "-z", "--name-only", checkout.base, tree]);
}

/** Asks the commit-msg hook alone, which spares running the slower pre-commit hook for each. */
async function firstAccepted(
  checkout: Checkout,
  messages: string[],
  limits: GitOptions,
): Promise<string | undefined> {
  const file = join(checkout.root, ".git", "COMMIT_EDITMSG");
  for (const message of messages) {
    await writeFile(file, message);
    if (
      (
        await tryGit(
          checkout,
          ["hook", "run", "--ignore-missing", "commit-msg", "--", file],
          limits,
        )
      ).ok
    )
      return message;
  }
  return undefined;
}

/** Commits through the user's hooks. The commit is then in the user's repository, on no branch. */
export async function commitStep(
  checkout: Checkout,
  step: Wording & Pick<Rules, "allow">,
  limits: GitOptions = {},
): Promise<StepCommit> {
  const { repo, buildId, base, root } = checkout;
  const [baseTree, convention] = await Promise.all([treeOf(repo, base), conventionAt(repo, base)]);
  const messages = messagesFor(step, convention);
  let [input] = messages;
  let { tree, leftOut } = await stage(checkout, step.allow);
  for (let tries = 1; tree !== baseTree; tries++) {
    // A hook may run `git add .`.
    const hidden = leftOut.map(({ path }) => path);
    const args = ["commit", "--quiet", "--cleanup=whitespace", "--file=-"];
    const { ok, stdout, stderr } = await whileIgnoring(checkout, hidden, () =>
      tryGit(checkout, args, { ...limits, input }),
    );
    if (ok) {
      const commit = await git(checkout, ["rev-parse", "HEAD"]);
      await keepCommit(repo, buildId, commit, root);
      await keepInstalled(checkout, commit);
      return { kind: "committed", commit, leftOut };
    }
    const tried = { tree, input };
    input = (await firstAccepted(checkout, messages, limits)) ?? input;
    ({ tree, leftOut } = await stage(checkout, step.allow));
    if (tries < COMMIT_TRIES && (tree !== tried.tree || input !== tried.input)) continue;
    const output = failuresFirst(KEPT_OUTPUT);
    output.add(stdout + stderr);
    return { kind: "refused", output: output.text(stdout + stderr), leftOut };
  }
  return { kind: "empty", leftOut };
}

/** Most commands change no file, and the last save then serves again. */
const lastSaved = new WeakMap<Checkout, { base: string; tree: string; commit: string }>();

/** Keeps an unfinished step's files across a pause, with no hook. Undefined if there are none. */
export async function saveWork(checkout: Checkout): Promise<string | undefined> {
  const { repo, buildId, base, root } = checkout;
  const tree = await currentTree(checkout);
  const last = lastSaved.get(checkout);
  if (last?.base === base && last.tree === tree) return last.commit;
  if (tree === (await treeOf(repo, base))) return undefined;
  const commit = await makeUnsignedCommit(checkout, {
    tree,
    parents: [base],
    message: "Unfinished work\n",
  });
  await keepCommit(repo, buildId, commit, root);
  lastSaved.set(checkout, { base, tree, commit });
  return commit;
}

/** Puts saved work back as uncommitted changes. False, with nothing changed, if it conflicts with a newer base. */
export async function restoreWork(checkout: Checkout, saved: string): Promise<boolean> {
  const merged = await applyCommit(checkout, saved, checkout.base);
  if ("conflicts" in merged) return false;
  await git(checkout, ["read-tree", "--reset", "-u", merged.tree]);
  await git(checkout, ["read-tree", "--reset", checkout.base]);
  return true;
}
