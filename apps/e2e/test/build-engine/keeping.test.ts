import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { GREETER, GREETER_FILES, GREETER_REQUEST } from "../../src/build-engine/greeter.ts";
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
import { bash, briefOf, kindOf, write } from "../../src/build-engine/script.ts";

const LAST = "Describe both functions";
const withLastStep = (...calls) => ({
  steps: { ...GREETER.steps, [LAST]: [...calls, ...GREETER.steps[LAST]] },
});

describe("uncommitted changes", () => {
  it("keep both versions of a partly staged file", async () => {
    await using box = await buildBox();
    box.write("notes.txt", "staged");
    box.git("add", "notes.txt");
    box.write("notes.txt", "on disk");
    const pi = await box.rpc(...ON_PLAIN);
    pi.onDialog = ({ options }) => options[0];

    expect(await reportAfter(pi, UNATTENDED)).toMatch(/^Build passed/);

    const versions = ["HEAD~4", "HEAD~3"].map((commit) => box.git("show", `${commit}:notes.txt`));
    expect(versions).toEqual(["staged", "on disk"]);
  });

  it("keep a version that was staged in the middle of a step", async () => {
    await using box = await buildBox();
    intercept(box, (call) => {
      if (kindOf(call) !== "step" || existsSync(join(box.project, "notes.txt"))) return;
      box.write("notes.txt", "staged");
      box.git("add", "notes.txt");
      box.write("notes.txt", "on disk");
    });

    expect((await runBuild(box)).exitCode).toBe(0);

    const refs = ["refs/pi-thrift/staged", "HEAD"];
    expect(refs.map((ref) => box.git("show", `${ref}:notes.txt`))).toEqual(["staged", "on disk"]);
  });

  it.each(["resume", "undo"])("keep a version that was staged before /build %s", async (verb) => {
    await using box = await buildBox();
    await runBuild(box);
    await runBuild(box, "/build undo");
    box.write("notes.txt", "staged");
    box.git("add", "notes.txt");
    box.write("notes.txt", "on disk");

    expect((await runBuild(box, `/build ${verb}`)).exitCode).toBe(0);

    expect(box.git("log", "-p", "--", "notes.txt")).toMatch(/\+on disk[\s\S]*\+staged/);
  });

  it("that stopped an approved plan can be committed, and the build resumed", async () => {
    await using box = await buildBox();
    intercept(
      box,
      (call) => void (kindOf(call) === "grade-plan" && box.write("notes.txt", "mine")),
    );
    expect((await runBuild(box)).stdout).toContain("Commit them first");
    box.git("add", ".");
    box.git("commit", "-m", "Mine");

    expect((await runBuild(box, "/build resume")).stdout).toContain("Build passed");
    expect(subjects(box)).toHaveLength(3);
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

    expect([read(box, "local.ini"), existsSync(join(box.project, ".gitignore"))]).toEqual([
      "mine",
      false,
    ]);
    expect(box.git("log", "--all", "--", ".env")).toBe("");
  });
});

describe("an undo", () => {
  it("does not take a commit of the user's with it", async () => {
    await using box = await buildBox();
    await runBuild(box);
    await runBuild(box, "/build undo");
    box.write("notes.txt", "mine");
    box.git("add", ".");
    box.git("commit", "-m", "Mine");
    await runBuild(box, "/build resume");
    expect((await runBuild(box, "/build undo")).stdout).toContain(`Undid "${LAST}"`);

    expect((await runBuild(box, "/build undo")).stderr).toContain("your own commit");
    expect(read(box, "notes.txt")).toBe("mine");
  });
});

describe("a build", () => {
  it("is held up by neither a command that never ends nor what a hook leaves running", async () => {
    await using box = await buildBox(withLastStep(bash("sleep 600")));
    box.configure("build-engine.json", { gateSeconds: 5 });
    installHook(box, "post-checkout", "while test -d .git; do sleep 1; done &");
    expect((await runBuild(box)).exitCode).toBe(0);
    expect(JSON.stringify(callsOf(box, "step").at(-1).turns)).toContain("timed out after 5");
  });

  it("does not pass on a file that changed after the gates had read it", async () => {
    await using box = await buildBox();
    const spoil = "if grep -q farewell README.md; then echo broken > words.js; fi";
    const { exitCode } = await runBuild(
      box,
      UNATTENDED.replace("Greet by", `--gate "${spoil}" Greet by`),
    );
    expect([exitCode, callsOf(box, "grade-result")]).toEqual([1, []]);
  });

  it("lets the builder reword a message that a hook refuses", async () => {
    await using box = await buildBox();
    installHook(box, "commit-msg", 'grep -q ^feat: "$1" || { echo start with feat; exit 1; }');
    const reworded = { name: "finish_step", arguments: { notes: "Message: feat: greet" } };
    intercept(box, (call) =>
      briefOf(call).includes("start with feat") ? { toolCalls: [reworded] } : undefined,
    );
    expect([(await runBuild(box)).exitCode, subjects(box)[0]]).toEqual([0, "feat: greet"]);
  });

  it("refuses a second request while it is starting", async () => {
    await using box = await buildBox();
    box.write("notes.txt", "mine");
    const pi = await box.rpc(...ON_PLAIN);
    pi.onDialog = async ({ options }) => {
      await pi.send({ type: "prompt", message: UNATTENDED });
      return options[0];
    };
    expect(await reportAfter(pi, UNATTENDED)).toMatch(/^Build passed/);
    expect(pi.notices().join()).toContain("A build is starting");
  });

  it("tells the judge and the user of a test that it wrote, and deleted to pass a gate", async () => {
    await using box = await buildBox({
      ...withLastStep(write("new.test.js", "process.exit(1);\n")),
      fix: () => [bash("rm new.test.js")],
    });
    const gate = "test ! -f new.test.js || node new.test.js";

    const { stdout } = await runBuild(box, `/build --yes --gate "${gate}" ${GREETER_REQUEST}`);

    const questions = ["grade-phase", "grade-result"].map((kind) => callsOf(box, kind).at(-1));
    for (const text of [stdout, ...questions.map(briefOf)])
      expect(text).toContain("new.test.js: a test file was deleted");
  });
});
