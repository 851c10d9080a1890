import { expect, it } from "vitest";
import { createProject } from "../../test/project.ts";
import { branchHead, createBranch, discardBranch, publishBranch } from "./branch.ts";
import { mergeBranch } from "./merge.ts";
import { snapshotChanges } from "./snapshot.ts";

const FILES = { "a.txt": "a\n", "b.txt": "b\n", ".gitignore": "*.local\n" };
const BUILD = "echo built >>a.txt; echo new >new; echo x >x.local; mkdir y.local; touch y.local/y";

/** Makes the branch build/x, and gives its commit. */
function build({ sh }, from = "HEAD") {
  return sh(`git worktree add -qb build/x ../work ${from}; cd ../work; ${BUILD}; git add -Af; git commit -qm Step
    git rev-parse HEAD; cd ../app; git worktree remove ../work`);
}

it.each([
  ["a changed file", "echo mine >a.txt"],
  ["a staged version", "echo mine >a.txt; git add a.txt; echo a >a.txt"],
  ["an untracked file", "echo mine >new"],
  ["an ignored file", "echo mine >x.local"],
  ["an ignored folder", "mkdir x.local; echo mine >x.local/mine"],
  ["an ignored file where a folder goes", "echo mine >y.local"],
  [
    "an ignored file, on a branch that has moved",
    "git commit -qm More --allow-empty; echo mine >x.local",
  ],
  [
    "an edit that git is told to overlook",
    "git update-index --assume-unchanged a.txt; echo mine >a.txt",
  ],
  ["a conflicting commit", "echo mine >a.txt; git commit -qam Mine"],
])("changes nothing when %s is in the way", async (_, script) => {
  const project = await createProject(FILES);
  build(project);
  project.sh(`git config merge.autoStash true; ${script}`);
  const before = project.state();
  await expect(mergeBranch(project.repo, "build/x")).rejects.toThrow(/nothing was changed/i);
  expect(project.state()).toBe(before);
});

it("merges into a branch that has moved, past other changes and a brief lock", async () => {
  const project = await createProject(FILES);
  build(project);
  project.sh(`touch c; git add c; git commit -qm More; echo 1 >b.txt; git add b.txt; echo 2 >b.txt
    touch .git/index.lock; (sleep 0.5; rm .git/index.lock) >/dev/null 2>&1 &`);
  expect(await mergeBranch(project.repo, "build/x")).toMatchObject({
    kind: "merged",
    into: "main",
  });
  expect(project.sh("git status --porcelain; git show :b.txt; cat b.txt c new")).toBe(
    "MM b.txt\n1\n2\nnew",
  );
  expect((await mergeBranch(project.repo, "build/x")).kind).toBe("already");
});

async function buildFromCopy() {
  const project = await createProject(FILES);
  project.sh(
    "echo mine >>a.txt; echo mine >b.txt; git add b.txt; echo draft >draft; echo A=1 >.env",
  );
  const before = project.state() + project.sh("cksum .git/index");
  const { commit, leftOut } = await snapshotChanges(project.repo, "b1");
  expect(project.state() + project.sh("cksum .git/index")).toBe(before);
  expect(leftOut).toMatchObject([{ path: ".env" }]);
  build(project, commit);
  return { ...project, merge: () => mergeBranch(project.repo, "build/x", {}, commit) };
}

it.each([
  ["are still there", ":", "?? .env"],
  ["have grown", "echo more >>draft", "M draft\n?? .env"],
  ["have been committed", "git add draft; git commit -qam Mine", "?? .env"],
])("merges a build that began from uncommitted changes which %s", async (_, script, status) => {
  const { sh, merge } = await buildFromCopy();
  sh(script);
  await merge();
  expect(sh("cat a.txt")).toBe("a\nmine\nbuilt");
  expect(sh("git status --porcelain")).toBe(status);
});

it("changes nothing when those changes have gone on where the build worked", async () => {
  const { sh, merge, state } = await buildFromCopy();
  sh("echo later >>a.txt");
  const before = state();
  await expect(merge()).rejects.toThrow("in the way: a.txt");
  expect(state()).toBe(before);
});

it.each([
  ["is on it", "git switch -q build/x"],
  ["has it in another worktree", "git worktree add -q ../other build/x"],
  [
    "is rebasing it",
    "git switch -q build/x; GIT_SEQUENCE_EDITOR='echo break >' git rebase -qi --root",
  ],
])("neither moves nor discards the branch when the user %s", async (_, script) => {
  const { sh, repo, head } = await createProject();
  const [base, next] = [head(), sh("git commit-tree -p HEAD -m Step HEAD^{tree}")];
  await createBranch(repo, "X", base);
  sh(script);
  expect(await publishBranch(repo, "build/x", next, base)).toBe("build/x-2");
  await expect(discardBranch(repo, "build/x")).rejects.toThrow("checked out");
  expect([await branchHead(repo, "build/x"), await discardBranch(repo, "build/x-2")]).toEqual([
    base,
    next,
  ]);
});

it("moves its own branch, leaves one that the user moved, and gives each build a name", async () => {
  const { sh, repo, head } = await createProject();
  const [base, next] = [head(), sh("git commit-tree -p HEAD -m Step HEAD^{tree}")];
  const names = await Promise.all([1, 2].map(() => createBranch(repo, "X", base)));
  expect(names.sort()).toEqual(["build/x", "build/x-2"]);
  expect(await publishBranch(repo, "build/x", next, base)).toBe("build/x");
  expect(await publishBranch(repo, "build/x", base, base)).toBe("build/x-3");
});
