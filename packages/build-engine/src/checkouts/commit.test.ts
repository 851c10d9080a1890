import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { createProject } from "../../test/project.ts";
import { changedFiles, commitStep, restoreWork, saveWork } from "./commit.ts";
import { requireCommittable, requireRunnable } from "./preflight.ts";
import { replayCommit } from "./replay.ts";

async function step(project, script, wording = {}) {
  const checkout = await project.open().take(project.head());
  project.sh(script, checkout);
  return commitStep(checkout, { title: "Add a parser", ...wording });
}

function shown({ sh }, { commit }, format = "") {
  return sh(
    `git show --format='${format}' ${format ? "-s" : "--name-status --no-renames"} ${commit}`,
  );
}

it.each([
  ["commits on another branch", "git switch -qc other; git add -A; git commit -qm mine"],
  ["deletes .git", "rm -rf .git"],
  ["changes who it is", "git config user.name Builder"],
  [
    "holds the index for a moment",
    "touch .git/index.lock; (sleep 0.3; rm .git/index.lock) >/dev/null 2>&1 &",
  ],
])("makes one commit when the builder %s", async (_, script) => {
  const project = await createProject({ "a.txt": "a\n", file: "", "folder/x": "" });
  const made = await step(
    project,
    `rm -r a.txt file folder; mkdir file; touch file/x folder 'b *'; ${script}`,
  );
  expect(shown(project, made, "%P %an %s")).toBe(`${project.head()} User Add a parser`);
  expect(shown(project, made)).toBe("D\ta.txt\nA\tb *\nD\tfile\nA\tfile/x\nA\tfolder\nD\tfolder/x");
});

it("leaves out secrets, dependencies and generated files with no .gitignore, and says so", async () => {
  const project = await createProject();
  project.write({
    ".env": "DB_PASSWORD=s3cr3t-Value-91\n",
    ".git/hooks/pre-commit": "#!/bin/sh\ngit add .\n",
  });
  const made = await step(
    project,
    `mkdir -p node_modules/x env __pycache__ dist; touch node_modules/x/i.js env/pyvenv.cfg __pycache__/a.pyc dist/{1..30}.js
    head -c 600000 /dev/zero >big.bin; echo 'connect("s3cr3t-Value-91")' >db.js; git init -q nested; touch nested/x
    echo 'password = "hunter2"' >test.js; echo A= >.env.example; git add node_modules .env`,
  );
  expect(shown(project, made)).toBe("A\t.env.example\nA\ttest.js");
  expect(made.leftOut.map(({ path }) => path).sort()).toEqual([
    ".env",
    "__pycache__/",
    "big.bin",
    "db.js",
    "dist/",
    "env/",
    "nested/",
    "node_modules/",
  ]);
});

it("commits a large file that was asked for, and a key that the repository already has", async () => {
  const key = `ghp_${"aB3dE5".repeat(6)}`;
  const project = await createProject({ "a.txt": key });
  const made = await step(project, "head -c 600000 /dev/zero >big.bin; cp a.txt b.txt", {
    allow: ["big.bin"],
  });
  expect(shown(project, made)).toBe("A\tb.txt\nA\tbig.bin");
});

it("keeps the user's ignored files out when the step empties .gitignore", async () => {
  const project = await createProject({ ".gitignore": "notes/\n" });
  project.write({ "notes/private": "mine" });
  expect(shown(project, await step(project, ": >.gitignore; touch notes/new"))).toBe(
    "M\t.gitignore\nA\tnotes/new",
  );
});

it("follows the convention of the history", async () => {
  const project = await createProject();
  project.sh("for n in 1 2; do git commit -qsm 'fix(api): mend it' --allow-empty; done");
  const made = await step(project, "touch b", { body: `${"word ".repeat(20)}\n\nEnd.` });
  expect(shown(project, made, "%B")).toBe(
    `feat: add a parser\n\n${"word ".repeat(14).trim()}\n${"word ".repeat(6).trim()}\n\nEnd.\n\nSigned-off-by: User <user@example.com>`,
  );
});

it("finds the wording that a hook behind husky wants, which the builder cannot turn off", async () => {
  const project = await createProject({
    ".husky/commit-msg": "grep -Eq '^feat\\(.+\\): [a-z]' \"$1\"",
  });
  project.write({
    ".husky/_/.gitignore": "*",
    ".husky/_/commit-msg": '#!/bin/sh\nsh .husky/commit-msg "$1"\n',
  });
  project.sh("git config core.hooksPath .husky/_");
  const made = await step(project, "touch b; git config core.hooksPath /dev/null; git clean -qfdX");
  expect(shown(project, made, "%s")).toBe("feat(build): add a parser");
});

it("takes what a formatting hook changed, and gives back a refusal", async () => {
  const project = await createProject();
  project.write({
    ".git/hooks/pre-commit":
      "#!/bin/sh\n[ ! -e bad ] || { echo bad file; exit 1; }\ngrep -q tidy b || { echo tidy >b; exit 1; }\n",
  });
  expect(project.sh(`git show ${(await step(project, "touch b")).commit}:b`)).toBe("tidy");
  expect(await step(project, "touch bad")).toMatchObject({ kind: "refused", output: "bad file" });
});

it.skipIf(spawnSync("ssh-keygen", ["-?"]).error)(
  "keeps an identity for the user's folder, their filters and their signing, also in a replay",
  async () => {
    const project = await createProject({ ".gitattributes": "*.up filter=upper\n" });
    project.sh(`ssh-keygen -qt ed25519 -N '' -f ~/key; git config -f ~/work user.email work@example.com
    git config --global "includeIf.gitdir:$PWD/.path" ~/work; git config filter.upper.clean 'tr a-z "A-Z"'
    git config gpg.format ssh; git config user.signingKey ~/key; git config commit.gpgSign true`);
    const [first, second] = [await step(project, "touch b"), await step(project, "echo x >c.up")];
    const { commit } = await replayCommit(project.repo, "b1", second.commit, first.commit);
    for (const each of [second.commit, commit]) {
      expect(project.sh(`git cat-file commit ${each}; git show ${each}:c.up`)).toMatch(
        /work@example.*SSH SIGNATURE.*X$/s,
      );
    }
    project.sh("rm ~/key");
    await expect(requireCommittable(project.repo)).rejects.toThrow("cannot sign");
  },
);

it("replays a step on a newer head, or names the conflict", async () => {
  const project = await createProject();
  const [one, other, two] = await Promise.all(
    ["echo 1 >a.txt", "touch b", "echo 2 >a.txt"].map((script) => step(project, script)),
  );
  const replay = (made, onto) => replayCommit(project.repo, "b1", made.commit, onto);
  expect(await replay(one, project.head())).toEqual({ kind: "applied", commit: one.commit });
  const moved = await replay(other, one.commit);
  expect([shown(project, moved, "%P %s"), shown(project, moved)]).toEqual([
    `${one.commit} Add a parser`,
    "A\tb",
  ]);
  expect(await replay(two, moved.commit)).toEqual({ kind: "conflict", files: ["a.txt"] });
  expect(await replay(one, moved.commit)).toEqual({ kind: "empty" });
});

it("carries unfinished work to another checkout", async () => {
  const { sh, open, head } = await createProject();
  const [first, second] = [await open().take(head()), await open().take(head())];
  expect(await saveWork(first)).toBeUndefined();
  sh("rm -r a.txt .git; touch b", first);
  expect(await restoreWork(second, await saveWork(first))).toBe(true);
  expect(await changedFiles(second)).toEqual(["a.txt", "b"]);
});

it("finds a missing identity", async () => {
  const { sh, repo } = await createProject();
  sh("git config --global --unset user.email; git config user.useConfigOnly true");
  await expect(requireCommittable(repo)).rejects.toThrow("who you are");
});

it.each([
  [127, "> xo && ava\n\nsh: 1: xo: not found", true],
  [2, "make: xo: No such file or directory\nmake: *** [test] Error 127", true],
  [1, "/usr/bin/python3: No module named pytest", true],
  [126, "bash: line 2: ./check: Permission denied", true],
  [127, "bash: line 2: ./check.sh: No such file or directory", false],
  [1, "AssertionError: user: not found", false],
])("tells a gate that cannot run from one that fails: %i %s", (exitCode, output, cannot) => {
  const check = expect(() =>
    requireRunnable([
      { command: "gate", status: exitCode > 125 ? "unavailable" : "red", exitCode, output },
    ]),
  );
  (cannot ? check : check.not).toThrow("cannot run");
});
