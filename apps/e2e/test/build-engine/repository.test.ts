import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { x } from "tinyexec";
import { describe, expect, it } from "vitest";
import { GREETER, GREETER_FILES } from "../../src/build-engine/greeter.ts";
import {
  buildBox,
  callsOf,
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
      "a merge in progress",
      (box) => box.write(".git/MERGE_HEAD", box.git("rev-parse", "HEAD")),
      "A merge is in progress",
    ],
    [
      "no identity",
      (box) => box.write("../.gitconfig", "[user]\nuseConfigOnly = true\n"),
      "user.name",
    ],
    [
      "uncommitted changes",
      (box) => box.write("notes.txt", "mine"),
      "uncommitted changes in 1 path (notes.txt)",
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

  it("stops when the branch cannot be made", async () => {
    await using box = await buildBox();
    box.git("branch", "build/greetings-and-farewells/old");
    const { stdout, exitCode } = await runBuild(box);
    expect([stdout, exitCode, callsOf(box, "step")]).toEqual([
      expect.stringContaining("git switch failed"),
      3,
      [],
    ]);
  });
});

describe("what is the user's", () => {
  it("is carried in a commit of its own, and kept from the builder", async () => {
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
    pi.onDialog = ({ options }) => options[0];

    expect(await reportAfter(pi, UNATTENDED)).toMatch(/^Build passed/);

    expect(subjects(box)[0]).toMatch(/^Carry/);
    expect(box.git("show", "--format=", "--name-only", "-z", "HEAD~3")).toBe("-odd\nname*.txt\0");
    const results = pi.events.filter(({ type }) => type === "tool_execution_end").slice(2, 8);
    expect(results.map(({ isError }) => isError)).toEqual([true, true, true, true, true, false]);
    expect([
      read(box, ".env"),
      box.git("log", "--all", "--", ".env"),
      box.git("stash", "list"),
    ]).toEqual(["SECRET", "", ""]);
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
    expect(box.git("log", "--format=%s", "--", "LICENSE")).toBe("Take a name in greet");
  });

  it("includes their branch, if HEAD moves under the build", async () => {
    await using box = await buildBox();
    let moved = false;
    intercept(box, (call) => {
      if (taskOf(call) !== "Add farewell" || moved) return;
      box.git("switch", "main");
      moved = true;
    });

    const { stdout, exitCode } = await runBuild(box);

    expect([exitCode, stdout]).toEqual([
      3,
      expect.stringContaining("HEAD has left the build's branch"),
    ]);
    expect([box.git("status", "--short"), box.git("log", "--format=%s")]).toEqual(["", "Start"]);
    expect((await runBuild(box, "/build resume")).stderr).toContain("git switch build/");
    box.git("switch", "-");
    box.git("commit", "--allow-empty", "-m", "Mine");
    expect((await runBuild(box, "/build resume")).exitCode).toBe(0);
    expect(subjects(box)).toEqual([
      "Take a name in greet",
      "Mine",
      "Add farewell",
      "Describe both functions",
    ]);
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
      /Build passed[\s\S]*my app\/test.js: changed, and the gates[\s\S]*git switch <your branch>/,
    );
    expect(box.git("status", "--short", "--branch")).toBe("## main");
    expect(existsSync(join(box.project, ".git/worktrees/linked/pi-thrift/build-1.jsonl"))).toBe(
      true,
    );
  });
});
