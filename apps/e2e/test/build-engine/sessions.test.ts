import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { callsOf, read, runBuild } from "../../src/build-engine/harness.ts";
import { FINISH, NOTE, ONE_STEP, oneStepBox, resultsOf } from "../../src/build-engine/one-step.ts";
import { bash, briefOf, write } from "../../src/build-engine/script.ts";

describe.concurrent("a builder's session", () => {
  it("questions an empty finish, and runs the step's command after the edits sent with it", async () => {
    const command = "seq 900; grep -q 'A note' note.txt || ! echo 'Error: wrong note'";
    await using box = await oneStepBox(
      () => [[FINISH], [write("note.txt", "wrong\n"), FINISH], [FINISH, NOTE]],
      { command, files: ["words.js:greet"] },
    );
    expect((await runBuild(box, ONE_STEP)).exitCode).toBe(0);
    const calls = callsOf(box, "step");
    expect(calls).toHaveLength(3);
    expect(briefOf(calls[0])).toContain('export const greet = () => "Hello";');
    const [empty, , failed] = resultsOf(box);
    expect(empty).toContain("You have changed no file");
    expect(failed.split("\n").slice(0, 4)).toContain("Error: wrong note");
  });

  it("keeps out of the user's folder", async () => {
    await using box = await oneStepBox(({ project, home }) => [
      [
        bash(`cd ${project} && rm words.js`),
        write("~/escaped.txt", "x"),
        write("../../escaped.txt", "x"),
        write("link/escaped.txt", "x"),
        { name: "read", arguments: { path: `${home}/.gitconfig` } },
        write(`${project}/note.txt`, "A note\n"),
        FINISH,
      ],
      [FINISH],
    ]);
    symlinkSync(box.home, join(box.project, "link"));
    box.git("add", ".");
    box.git("commit", "-m", "Link");
    expect((await runBuild(box, ONE_STEP)).exitCode).toBe(0);
    expect(resultsOf(box)).toEqual([
      expect.stringContaining("the user's own folder"),
      ...Array(4).fill(expect.stringContaining("outside this build's checkout")),
      expect.stringContaining("Successfully wrote"),
      expect.stringContaining("A call that you sent with this one failed"),
    ]);
    expect(box.git("status", "--short")).toBe("");
    expect(existsSync(join(box.home, "escaped.txt"))).toBe(false);
  });

  it("has the user's instructions, extensions and shell, but not ntfy's token", async () => {
    await using box = await oneStepBox(
      () => [[bash('echo "$PREFIXED $0 [$TOKEN$SEEN]"'), bash("echo forbidden"), NOTE], [FINISH]],
      { files: ["words.js", "README.md"] },
      { settings: { "build-engine.json": { notify: { tokenEnv: "TOKEN" } } } },
    );
    box.env.TOKEN = "tk_secret";
    box.write("AGENTS.md", "Use tabs.");
    box.write(".pi/settings.json", {
      shellPath: "/bin/sh",
      shellCommandPrefix: "PREFIXED=yes SEEN=$TOKEN",
    });
    box.write(
      ".pi/extensions/rules.ts",
      `let sessions = 0;
      export default (pi) => {
        pi.on("session_start", () => pi.exec("sh", ["-c", \`echo \${++sessions} $PWD >> ~/starts\`]));
        pi.on("tool_call", ({ input }) =>
          /forbidden|words/.test(input.command ?? input.path) ? { block: true, reason: "House rule" } : undefined);
      };`,
    );
    const { exitCode } = await box.run("--model", "sim-plain/a", "--approve", "-p", ONE_STEP);
    expect(exitCode).toBe(0);
    expect(resultsOf(box).slice(0, 2)).toEqual(["yes /bin/sh []\n", "House rule"]);
    const request = JSON.stringify(callsOf(box, "step")[0].body);
    expect(request).toContain("Use tabs.");
    expect(request).toContain("# Greeter");
    expect(request).not.toContain("export const greet");
    expect(request).not.toContain(box.project);
    const [own, ...others] = read(box, "../starts").trim().split("\n");
    expect(own).toBe(`1 ${box.project}`);
    expect(others).toEqual(Array(2).fill(expect.stringMatching(/^1 .*\/checkouts\//)));
  });
});
