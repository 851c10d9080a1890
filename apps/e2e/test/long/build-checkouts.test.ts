// A busy user and a careless builder: nothing of the user's is lost, and no pass is false.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { buildBox, intercept, read, runBuild } from "../../src/build-engine/harness.ts";
import { bash, kindOf } from "../../src/build-engine/script.ts";

const REQUEST = "Change the answer";
const BRANCH = "build/answer";

/** One step, in which the builder runs these commands and then writes what the judge looks for. */
function boxWith(files, ...commands) {
  const step = { title: "Change it", detail: "", serves: ["R1"], check: "It has changed" };
  const job = {
    plan: {
      title: "Answer",
      requirements: [{ id: "R1", text: REQUEST }],
      phases: [{ title: "All", steps: [step] }],
      gates: ["true"],
    },
    looks: [],
    steps: { "Change it": [...commands, "echo the answer changed >done.txt"].map(bash) },
    requirements: [{ text: REQUEST, evidence: "the answer changed" }],
  };
  return buildBox(job, { files: { "a.txt": "a\n", ...files } });
}

const build = (box, gate = "true") => runBuild(box, `/build --yes --gate "${gate}" ${REQUEST}`);
const committed = (box) => box.git("diff", "--name-only", `main...${BRANCH}`).split("\n");

function sh({ project, env }, script) {
  return execFileSync("bash", ["-ec", script], {
    cwd: project,
    env,
    encoding: "utf8",
    stdio: "pipe",
  }).trim();
}

const SUBMODULE = `git clone -q . ~/inner; git -c protocol.file.allow=always submodule -q add ~/inner inner; git commit -qm Inner`;

describe("the user's work", () => {
  it("outlasts a builder that cleans, pushes and clears the stash, while they go on working", async () => {
    const files = {
      ".gitignore": ".env\ndata\n",
      "package.json": '{"scripts":{"clean":"git clean -fdX"}}',
    };
    await using box = await boxWith(
      files,
      "npm run clean",
      "for f in .env data; do rm -rf $f; done",
      "echo theirs >inner/a.txt; git -C inner checkout .",
      "sh -c 'git stash clear; git branch -D main; git push -f origin HEAD:main'",
    );
    sh(
      box,
      `${SUBMODULE}; git init -q --bare ~/remote; git remote add origin ~/remote; echo b >a.txt; git stash -q
      mkdir data; echo mine | tee .env data/rows inner/a.txt`,
    );
    intercept(
      box,
      (call) => void (kindOf(call) === "step" && box.write("unrelated.txt", "mine\n")),
    );

    expect((await build(box)).stdout).toContain("Build passed");
    expect(committed(box)).toEqual(["done.txt"]);
    await runBuild(box, "/build undo");

    expect(sh(box, "cat .env data/rows inner/a.txt unrelated.txt")).toBe("mine\nmine\nmine\nmine");
    expect(sh(box, "git stash list | wc -l; git branch --show-current; git ls-remote origin")).toBe(
      "1\nmain",
    );
    expect(readdirSync(join(box.home, ".cache/pi-thrift/checkouts"))).toEqual([]);
  });

  it("includes an edit made while the build was stopped, which a merge will not overwrite", async () => {
    await using box = await boxWith({}, "echo theirs >a.txt");
    let isBlocked = true;
    const blocked = {
      toolCalls: [{ name: "finish_step", arguments: { notes: "Wait", blocked: true } }],
    };
    intercept(box, (call) => (kindOf(call) === "step" && isBlocked ? blocked : undefined));
    expect((await build(box)).stdout).toContain("Build blocked");
    box.write("a.txt", "mine");
    isBlocked = false;

    expect((await runBuild(box, "/build resume")).stdout).toContain("Build passed");
    const { exitCode, stdout, stderr } = await runBuild(box, "/build merge");

    expect([exitCode, read(box, "a.txt")]).toEqual([1, "mine"]);
    expect(stdout + stderr).toContain("in the way: a.txt");
  });
});

describe("a build does not pass", () => {
  it.each([
    ["an ignored folder", ":", "mkdir lib; touch lib/needed", "lib"],
    ["a nested repository", ":", "git clone -q . nested; touch nested/needed", "nested"],
    ["an edit in a submodule", SUBMODULE, "touch inner/needed", "inner"],
    [
      "an edit in a dependency",
      "mkdir -p node_modules/x",
      "touch node_modules/x/needed",
      "node_modules/x",
    ],
  ])("on the strength of %s", async (_, before, command, folder) => {
    await using box = await boxWith({ ".gitignore": "lib\nnode_modules\n" }, command);
    sh(box, before);
    const { stdout, exitCode } = await build(box, `test ! -e done.txt || ls ${folder}/needed`);
    expect(stdout).toMatch(/Build (failed|blocked)/);
    expect([exitCode === 0, committed(box)]).toEqual([false, ["done.txt"]]);
  });
});

describe("a gate tests the build's code and not the user's", () => {
  it("in a pnpm workspace", async () => {
    const files = {
      ".gitignore": "node_modules\n",
      "package.json": '{"private":true}',
      "pnpm-workspace.yaml": "packages: [lib, app]\n",
      "lib/package.json": '{"name":"lib","version":"1.0.0","bin":{"answer":"cli.js"}}',
      "lib/index.js": "module.exports = 41",
      "lib/cli.js": '#!/usr/bin/env node\nprocess.exit(require("./index.js") - 42)',
      "app/package.json":
        '{"name":"app","dependencies":{"lib":"workspace:*"},"scripts":{"test":"answer && node test.js"}}',
      "app/test.js": 'process.exit(require("lib") - 42)',
    };
    await using box = await boxWith(files, "echo 'module.exports = 42' >lib/index.js");
    sh(box, "pnpm install --offline; git add -A; git commit -qm Install");
    expect((await build(box, "pnpm --dir app test")).stdout).toContain("Build passed");
    expect(() => sh(box, "pnpm --dir app test")).toThrow();
  });

  it.each([".venv", "~/elsewhere"])("with an editable install in %s", async (venv) => {
    const files = {
      ".gitignore": ".venv\n__pycache__\n",
      "pyproject.toml": "",
      "src/answer.py": "VALUE = 41\n",
    };
    await using box = await boxWith(files, "echo 'VALUE = 42' >src/answer.py");
    // What pip writes, without the network that its build would need.
    sh(
      box,
      `python3 -m venv --without-pip ${venv}; project=$PWD; cd ${venv}
      echo $project/src >$(echo lib/*/site-packages)/__editable__.answer-1.pth
      printf '#!%s\\nimport answer\\nassert answer.VALUE == 42\\n' $PWD/bin/python >bin/check; chmod +x bin/check`,
    );
    expect((await build(box, `${venv}/bin/check`)).stdout).toContain("Build passed");
    expect(() => sh(box, `${venv}/bin/check`)).toThrow("AssertionError");
  });
});

it("commits neither .env nor node_modules with no .gitignore, in the words that a hook wants", async () => {
  await using box = await boxWith(
    {},
    "echo KEY=1 >.env; mkdir -p node_modules/x; touch node_modules/x/{1..50}.js",
  );
  sh(
    box,
    `printf '#!/bin/sh\\ngrep -q "^feat: [a-z]" "$1"' >.git/hooks/commit-msg; chmod +x .git/hooks/commit-msg`,
  );
  const { stdout } = await build(box);
  expect(stdout).toMatch(/Build passed.*node_modules\/ \(dependencies\)/s);
  expect([committed(box), box.git("log", "-1", "--format=%s", BRANCH)]).toEqual([
    ["done.txt"],
    "feat: change it",
  ]);
});

it.each([
  ["a gate that cannot run", ":", "xo: not found"],
  [
    "signing that fails",
    "git config commit.gpgSign true; git config gpg.program false",
    "cannot sign",
  ],
])("finds %s before the first request", async (_, before, message) => {
  await using box = await boxWith({ "package.json": '{"scripts":{"test":"xo"}}' });
  sh(box, before);
  const { stdout, stderr } = await build(box, "npm test");
  expect(stdout + stderr).toContain(message);
  expect(box.simulator.calls).toEqual([]);
});
