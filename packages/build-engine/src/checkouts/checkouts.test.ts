import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { createProject, SHELL } from "../../test/project.ts";
import { runCommand } from "../repo/gates.ts";
import { findRepo } from "../repo/git.ts";
import { forgetBuild, sweepCheckouts } from "./checkouts.ts";
import { commitStep } from "./commit.ts";
import { copyMissing, ignoredEntries } from "./ignored.ts";

const IGNORING = { "a.txt": "a\n", ".gitignore": "node_modules\n.env\ndata/\nlib/\n" };
const IGNORED = { ".env": "A=1\n", "data/rows": "1\n", "node_modules/x/index.js": "x\n" };

it("lets a careless builder harm nothing of the user's", async () => {
  const { sh, write, open, head, state, root, home } = await createProject(IGNORING);
  write(IGNORED);
  sh(
    "git init -q --bare ../remote; git remote add origin ../remote; git tag v1; echo b >a.txt; git stash -q; echo c >a.txt",
  );
  const before = state();
  const checkout = await open().take(head());
  expect(sh("cat a.txt .env data/rows; git describe --tags", checkout)).toBe("a\nA=1\n1\nv1");
  for (const target of ["origin", root, join(home, "remote")]) {
    expect(() => sh(`git push ${target} HEAD:refs/heads/pushed`, checkout)).toThrow(/cannot-push/);
  }
  sh(
    `echo x >>.env; echo y >>node_modules/x/index.js; rm -r data; git stash clear; git tag -d v1
    git commit -qm x --allow-empty; git branch -f main; git config user.name X; git config --global user.name X
    git gc -q --prune=now; git clean -qfdx`,
    checkout,
  );
  expect(state()).toBe(before);
});

it("reuses a checkout, without the last step's files and with what it deleted", async () => {
  const { sh, write, open, head } = await createProject(IGNORING);
  write(IGNORED);
  const checkouts = open();
  const first = await checkouts.take(head());
  sh(
    "echo b >a.txt; echo n >new; echo s >staged; git add -f staged .env; rm -r data; touch .git/index.lock",
    first,
  );
  checkouts.release(first);
  const [second, third] = await Promise.all([checkouts.take(head()), checkouts.take(head())]);
  expect([second.root, third.root]).toContain(first.root);
  expect(second.root).not.toBe(third.root);
  expect(sh("git status --porcelain; cat a.txt data/rows .env", first)).toBe("a\n1\nA=1");
  await checkouts.close();
  expect([first, second, third].filter(({ root }) => existsSync(root))).toEqual([]);
});

it("gives the clean checkout dependencies and .env, and no other ignored file", async () => {
  const { sh, write, open, head } = await createProject(IGNORING);
  write({ ...IGNORED, "lib/built.js": "" });
  expect(sh("ls -A", await open().takeClean(head())).split("\n")).toEqual([
    ".env",
    ".git",
    ".gitignore",
    "a.txt",
    "node_modules",
  ]);
});

it("brings dependencies that nothing ignores, and no other untracked file", async () => {
  const { sh, write, open, head } = await createProject();
  write({ ...IGNORED, "web/node_modules/y/y.js": "", "web/draft.js": "" });
  const files = sh(
    "find . -path ./.git -prune -o -type f -print | sort",
    await open().take(head()),
  );
  expect(files.split("\n")).toEqual([
    "./.env",
    "./a.txt",
    "./node_modules/x/index.js",
    "./web/node_modules/y/y.js",
  ]);
});

it("points links, launchers, variables and commands into the checkout", async () => {
  const { sh, write, open, head, root, repo } = await createProject(IGNORING);
  write({ "node_modules/.bin/show": `#!/bin/sh\ncat ${root}/a.txt\n`, "../outside": "out\n" });
  sh(
    'ln -s "$PWD/a.txt" node_modules/absolute; ln -s ../a.txt node_modules/near; ln -s ../../outside node_modules/far; echo mine >a.txt',
  );
  const env = {
    ...repo.env,
    PATH: `${root}/node_modules/.bin:${repo.env.PATH}`,
    GIT_DIR: repo.gitDir,
  };
  const checkout = await open({ repo: { ...repo, env } }).take(head());
  const command = `show; cat node_modules/{absolute,near,far} ${root}/a.txt; git status --porcelain`;
  expect((await runCommand(command, checkout, SHELL)).output).toBe("a\na\na\nout\na");
});

it("copies a node_modules that is a link to a folder elsewhere", async () => {
  const { sh, open, head } = await createProject(IGNORING);
  sh("mkdir ../shared; echo x >../shared/x; ln -s ../shared node_modules");
  sh("rm node_modules/x", await open().take(head()));
  expect(sh("cat ../shared/x")).toBe("x");
});

it("leaves out what is past the limit, and copies dependencies first", async () => {
  const { sh, write, repo, root, home } = await createProject(IGNORING);
  write(IGNORED);
  const copy = { from: root, to: join(home, "copy"), relocate: (text) => text };
  expect(await copyMissing(copy, await ignoredEntries(repo), { files: 5, bytes: 1e6 })).toEqual([
    "data",
  ]);
  expect(sh("ls -A ../copy")).toBe(".env\nnode_modules");
});

it("runs setup once a checkout, and says when it fails", async () => {
  const { sh, open, head } = await createProject(IGNORING);
  const checkouts = open({ setup: ["mkdir -p node_modules; echo ran >>node_modules/log"] });
  checkouts.release(await checkouts.take(head()));
  expect(sh("cat node_modules/log", await checkouts.take(head()))).toBe("ran");
  await expect(open({ setup: ["echo no network; false"] }).take(head())).rejects.toThrow(
    /setup.*failed.*\nno network/,
  );
});

it("hands on a dependency that a step added, but not an edit inside one", async () => {
  const { sh, write, open, head, repo, home } = await createProject({
    ...IGNORING,
    "package.json": "{}",
  });
  write(IGNORED);
  const checkouts = open();
  const step = async (script) => {
    const checkout = await checkouts.take(head());
    sh(script, checkout);
    return checkouts.takeClean((await commitStep(checkout, { title: "Step" })).commit);
  };
  const edited = await step(
    `echo hack >node_modules/x/index.js; echo '{"name":"a"}' >package.json`,
  );
  expect(sh("cat node_modules/x/index.js", edited)).toBe("x");
  const added = await step(
    `echo y >node_modules/y.js; echo '{"dependencies":{"y":"1"}}' >package.json`,
  );
  expect(sh("cat node_modules/y.js", added)).toBe("y");
  await checkouts.close();
  await forgetBuild(repo, "b1");
  expect(readdirSync(join(home, ".cache/pi-thrift/checkouts"))).toEqual([]);
  expect(sh("git for-each-ref refs/pi-thrift")).toBe("");
});

it.each([
  ["a linked worktree", "git worktree add -q ../other"],
  [
    "a shallow clone",
    'git commit -qm Two --allow-empty; git clone -q --depth 1 "file://$PWD" ../other',
  ],
  ["a detached HEAD", "git clone -q . ../other; git -C ../other switch -q --detach"],
  ["a sparse checkout", "git clone -q . ../other; git -C ../other sparse-checkout set web"],
])("commits from a subfolder of %s", async (_, script) => {
  const { sh, open, repo, home } = await createProject({ "web/a.txt": "a\n", "api/b.txt": "b\n" });
  sh(script);
  const other = await findRepo(join(home, "other/web"), repo.env);
  const checkout = await open({ repo: other }).take(sh("git -C ../other rev-parse HEAD"));
  sh("cat ../api/b.txt >>a.txt", checkout);
  const { commit } = await commitStep(checkout, { title: "Step" });
  expect(sh(`git -C ../other show ${commit}:web/a.txt`)).toBe("a\nb");
});

it("has submodules at their commit, and never commits or passes on an edit to one", async () => {
  const { sh, open, head } = await createProject();
  sh(
    "git clone -q . ../inner; git submodule -q add ../inner inner; git commit -qm Add; echo mine >inner/a.txt",
  );
  const checkouts = open();
  const checkout = await checkouts.take(head());
  expect(sh("cat inner/a.txt; git status --porcelain; echo edit >inner/a.txt", checkout)).toBe("a");
  expect(await commitStep(checkout, { title: "Step" })).toMatchObject({
    kind: "empty",
    leftOut: [{ path: "inner" }],
  });
  checkouts.release(checkout);
  expect(sh("cat inner/a.txt", await checkouts.take(head()))).toBe("a");
  expect(sh("cat inner/a.txt")).toBe("mine");
});

it("removes the checkouts of a dead Pi, and not those of a live one", async () => {
  const { sh, open, head, repo } = await createProject();
  const live = dirname(dirname((await open().take(head())).root));
  const dead = live.replace(`.${process.pid}.`, `.${sh("echo $$")}.`);
  mkdirSync(dead);
  await sweepCheckouts(repo);
  expect([existsSync(live), existsSync(dead)]).toEqual([true, false]);
});
