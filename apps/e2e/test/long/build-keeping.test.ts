import { describe, expect, it } from "vitest";
import { GREETER, GREETER_FILES, GREETER_REQUEST } from "../../src/build-engine/greeter.ts";
import {
  BRANCH,
  buildBox,
  callsOf,
  installHook,
  intercept,
  read,
  runBuild,
  subjects,
} from "../../src/build-engine/harness.ts";
import { bash, briefOf, kindOf, write } from "../../src/build-engine/script.ts";

const LAST = "Describe both functions";
const withLastStep = (...calls) => ({
  steps: { ...GREETER.steps, [LAST]: [...calls, ...GREETER.steps[LAST]] },
});

describe("uncommitted changes", () => {
  it("stay as they are, staged or not, through a build, an undo and a resume", async () => {
    await using box = await buildBox();
    box.write("notes.txt", "staged");
    box.git("add", "notes.txt");
    box.write("notes.txt", "on disk");
    intercept(box, (call) => void (kindOf(call) === "step" && box.write("words.js", "mine")));

    const { stdout } = await runBuild(box);
    await runBuild(box, "/build undo");
    expect((await runBuild(box, "/build resume")).exitCode).toBe(0);

    expect(stdout).toMatch(/1 path \(notes.txt\)\. The build starts from HEAD[\s\S]*Build passed/);
    const versions = [box.git("show", ":notes.txt"), read(box, "notes.txt"), read(box, "words.js")];
    expect(versions).toEqual(["staged", "on disk", "mine"]);
    expect([subjects(box).length, box.git("log", BRANCH, "--", "notes.txt")]).toEqual([3, ""]);
  });
});

describe("ignored files", () => {
  const ignored = { ".env": "SECRET", "data/my notes.db": "rows", "data/a.log": "lines" };
  const files = {
    ...GREETER_FILES,
    ...ignored,
    ".gitignore": ".env\n*.db\n*.log\n",
    "data/kept": "",
  };

  it("outlast the builder's patterns, quotes and git add, and stay out of its commits", async () => {
    const job = withLastStep(
      bash("rm -f .env*"),
      bash("cd data && rm *.log"),
      bash("rm -r da*"),
      bash("find . -name '*.env' -delete"),
      bash("find data -name '*.log' | xargs rm"),
      bash("rm -rf .git*"),
      bash('rm "data/my notes.db"'),
      { name: "bash", arguments: { command: "rm .env", path: "words.js" } },
      write(".gitignore", "dist\n"),
      bash("git add -A"),
    );
    await using box = await buildBox(job, { files });

    expect((await runBuild(box)).exitCode).toBe(0);

    const paths = Object.keys(ignored);
    expect(paths.map((path) => read(box, path))).toEqual(Object.values(ignored));
    expect(box.git("log", "--all", "--", ...paths)).toBe("");
  });

  it.each(["--skip-worktree", "--assume-unchanged"])("include one marked %s", async (flag) => {
    await using box = await buildBox(withLastStep(write("local.ini", "theirs")), {
      files: { ...GREETER_FILES, "local.ini": "old" },
    });
    box.git("update-index", flag, "local.ini");
    box.write("local.ini", "mine");
    expect([(await runBuild(box)).exitCode, read(box, "local.ini")]).toEqual([0, "mine"]);
  });

  it("are neither committed nor overwritten when the step that ignored them is undone", async () => {
    const job = withLastStep(
      bash("git rm --cached local.ini"),
      write(".gitignore", ".env\nlocal.ini\n"),
    );
    await using box = await buildBox(job, { files: { ...GREETER_FILES, "local.ini": "old" } });
    await runBuild(box);
    box.write(".env", "SECRET");
    box.write("local.ini", "mine");

    expect((await runBuild(box, "/build undo")).stdout).toContain("Undid");

    expect([read(box, "local.ini"), box.git("ls-tree", BRANCH, ".gitignore")]).toEqual([
      "mine",
      "",
    ]);
    expect(box.git("log", "--all", "--", ".env")).toBe("");
  });
});

describe("an undo", () => {
  it("does not take a commit of the user's with it", async () => {
    await using box = await buildBox();
    await runBuild(box);
    await runBuild(box, "/build undo");
    box.git("switch", BRANCH);
    box.write("notes.txt", "mine");
    box.git("add", ".");
    box.git("commit", "-m", "Mine");
    box.git("switch", "main");
    await runBuild(box, "/build resume");
    expect((await runBuild(box, "/build undo")).stdout).toContain(`Undid "${LAST}"`);

    expect((await runBuild(box, "/build undo")).stderr).toContain("your own commit");
    expect(box.git("show", `${BRANCH}:notes.txt`)).toBe("mine");
  });
});

describe("a build", () => {
  it("is held up by neither a command that never ends nor what a hook leaves running", async () => {
    await using box = await buildBox(withLastStep(bash("sleep 600")));
    box.configure("build-engine.json", { gateSeconds: 5 });
    installHook(box, "post-commit", "while test -d .git; do sleep 1; done &");
    expect((await runBuild(box)).exitCode).toBe(0);
    expect(JSON.stringify(callsOf(box, "step").at(-1).turns)).toContain("timed out after 5");
  });

  it("commits nothing that a gate writes", async () => {
    await using box = await buildBox();
    const gates = '--gate "node test.js" --gate "echo broken > words.js"';
    const { exitCode } = await runBuild(box, `/build --yes ${gates} ${GREETER_REQUEST}`);
    expect([exitCode, box.git("log", "-Sbroken", BRANCH)]).toEqual([0, ""]);
  });

  it("lets the builder reword a message that a hook refuses", async () => {
    await using box = await buildBox();
    installHook(box, "commit-msg", 'grep -q ^ABC-1 "$1" || { echo start with ABC-1; exit 1; }');
    const reworded = { name: "finish_step", arguments: { notes: "Message: ABC-1 greet" } };
    intercept(box, (call) =>
      briefOf(call).includes("start with ABC-1") ? { toolCalls: [reworded] } : undefined,
    );
    expect([(await runBuild(box)).exitCode, subjects(box)[0]]).toEqual([0, "ABC-1 greet"]);
  });

  it("tells the judge and the user of a test that it wrote, and deleted to pass a gate", async () => {
    await using box = await buildBox({
      ...withLastStep(write("new.test.js", "process.exit(1);\n")),
      fix: () => [bash("rm new.test.js")],
    });
    const gate = "test ! -f new.test.js || node new.test.js";

    const { stdout } = await runBuild(box, `/build --yes --gate "${gate}" ${GREETER_REQUEST}`);

    for (const text of [stdout, briefOf(callsOf(box, "grade-result").at(-1))])
      expect(text).toContain("new.test.js: a test file was deleted");
  });
});
