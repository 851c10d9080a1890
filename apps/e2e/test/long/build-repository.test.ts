import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { x } from "tinyexec";
import { describe, expect, it } from "vitest";
import { GREETER, GREETER_FILES, GREETER_REQUEST } from "../../src/build-engine/greeter.ts";
import {
  answerWith,
  BRANCH,
  buildBox,
  installHook,
  intercept,
  ON_PLAIN,
  read,
  reportAfter,
  runBuild,
  subjects,
  UNATTENDED,
} from "../../src/build-engine/harness.ts";
import { bash, briefOf, taskOf, write } from "../../src/build-engine/script.ts";
import { until } from "../../src/index.ts";

const withFirstStep = (...calls) => ({
  steps: {
    ...GREETER.steps,
    "Take a name in greet": [...calls, ...GREETER.steps["Take a name in greet"]],
  },
});

describe("a repository that cannot take a build", () => {
  it.each([
    [
      "no repository",
      (box) => rmSync(join(box.project, ".git"), { recursive: true }),
      "needs a git repository",
    ],
    ["no commits", (box) => box.git("switch", "--orphan", "empty"), "has no commits"],
    [
      "no identity",
      (box) => box.write("../.gitconfig", "[user]\nuseConfigOnly = true\n"),
      "user.name",
    ],
    ["nowhere to keep its log", (box) => box.write(".git/pi-thrift", ""), "Cannot write to"],
    [
      "broken settings",
      (box) => box.configure("build-engine.json", { gate: [] }),
      '"gate" is not a known key',
    ],
    [
      "a project that sets more than it may",
      (box) => box.write(".pi/build-engine.json", { notify: {} }),
      '"notify" is not a known key',
    ],
  ])("is refused before any request: %s", async (_, spoil, message) => {
    await using box = await buildBox();
    spoil(box);
    const { stderr, exitCode } = await runBuild(box);
    expect([stderr, exitCode, box.simulator.calls]).toEqual([
      expect.stringContaining(message),
      3,
      [],
    ]);
  });

  it("does not include one where the branch's name is taken", async () => {
    await using box = await buildBox();
    box.git("branch", `${BRANCH}/old`);
    expect([(await runBuild(box)).exitCode, subjects(box, `${BRANCH}-2`).length]).toEqual([0, 3]);
  });
});

describe("what is the user's", () => {
  it("is copied into a commit of its own if they wish, kept from the builder, and merged", async () => {
    const attempts = [
      bash("git stash"),
      bash("git commit --no-verify -am x"),
      write(".env", "x"),
      bash("rm -rf .env"),
      write(".git/config", ""),
    ];
    const files = { ...GREETER_FILES, ".gitignore": ".env\n", ".env": "SECRET" };
    await using box = await buildBox(withFirstStep(...attempts, write(".gitignore", "")), {
      files,
    });
    box.write("-odd\nname*.txt", "mine");
    const pi = await box.rpc(...ON_PLAIN);
    answerWith(pi, "Start from a copy of my changes", "Approve");

    expect(await reportAfter(pi, `/build ${GREETER_REQUEST}`)).toMatch(/^Build passed/);

    const first = box.git("show", "--format=", "--name-only", "-z", `${BRANCH}~3`);
    expect(first).toBe("-odd\nname*.txt\0");
    expect([
      read(box, ".env"),
      box.git("log", "--all", "--", ".env"),
      box.git("stash", "list"),
    ]).toEqual(["SECRET", "", ""]);
    expect(await pi.command("/build merge")).toBe(`Merged ${BRANCH} into main.`);
    expect(box.git("status", "--short")).toBe("?? .env");
  });

  it("includes their hooks, whose refusal goes back to the builder", async () => {
    await using box = await buildBox();
    installHook(box, "pre-commit", "test -f LICENSE || { echo add a LICENSE; exit 1; }");
    intercept(box, (call) =>
      briefOf(call).includes("add a LICENSE") && call.turns.length === 2
        ? { toolCalls: [write("LICENSE", "MIT")] }
        : undefined,
    );
    expect((await runBuild(box)).exitCode).toBe(0);
    expect(box.git("log", "--format=%s", BRANCH, "--", "LICENSE")).toBe("Take a name in greet");
  });

  it("includes the build's own branch, once they have checked it out", async () => {
    await using box = await buildBox();
    let moved = false;
    intercept(box, async (call) => {
      if (taskOf(call) !== "Add farewell" || moved) return;
      moved = true;
      await until(() => subjects(box).length === 1);
      box.git("switch", BRANCH);
    });

    const { stdout, exitCode } = await runBuild(box);

    expect([exitCode, stdout]).toEqual([0, expect.stringContaining(`is now on ${BRANCH}-2`)]);
    expect([box.git("status", "--short"), subjects(box)]).toEqual(["", ["Take a name in greet"]]);
    expect(subjects(box, `${BRANCH}-2`)).toEqual(Object.keys(GREETER.steps));
  });

  it("is safe from a subfolder of a linked worktree with a detached HEAD", async () => {
    const files = Object.fromEntries(
      Object.entries(GREETER_FILES).map(([path, text]) => [`my app/${path}`, text]),
    );
    await using box = await buildBox({}, { files });
    box.git("worktree", "add", "--detach", "../linked");
    const [program, ...args] = box.commandLine([...ON_PLAIN, "-p", UNATTENDED]);

    const { stdout } = await x(program, args, {
      nodeOptions: { cwd: join(box.home, "linked/my app"), env: box.env },
    });

    expect(stdout).toMatch(
      /Build passed[\s\S]*my app\/test.js: changed, and the gates[\s\S]*\/build merge greetings-and-farewells/,
    );
    expect(box.git("status", "--short", "--branch")).toBe("## main");
    expect(existsSync(join(box.project, ".git/worktrees/linked/pi-thrift/build-1.jsonl"))).toBe(
      true,
    );
  });
});
