import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import {
  answerWith,
  callsOf,
  intercept,
  ON_PLAIN,
  reportAfter,
  runBuild,
} from "../../src/build-engine/harness.ts";
import { FINISH, NOTE, ONE_STEP, oneStepBox, resultsOf } from "../../src/build-engine/one-step.ts";
import { bash, kindOf } from "../../src/build-engine/script.ts";
import { installPi } from "../../src/installs.ts";
import { until } from "../../src/until.ts";

const SUITE = ["catalog", "free-pool", "model-waterfall", "context-shaping", "build-engine"];
const pools = {
  auto: { enabled: true, schedule: "priority", members: ["sim-plain/a", "sim-plain/b"] },
};

describe("a build's sessions", () => {
  it.each([undefined, "1.4.0"])(
    "share the user's pool, shape by the project's budget, and leave the pool working (Pi %s)",
    async (version) => {
      const cli = version && (await installPi("@earendil-works/pi-coding-agent", version));
      await using box = await oneStepBox(
        () => [[bash("seq 1 1900 | sed 's/$/ and some more words/'")], [NOTE, FINISH]],
        {},
        { cli, extensions: SUITE, settings: { "free-pool.json": { pools } } },
      );
      box.write(".pi/context-shaping.json", { budgets: { "sim-plain": 5000 } });
      const pi = await box.rpc("--model", "free-pool/auto");
      answerWith(pi);
      expect(await reportAfter(pi, ONE_STEP)).toMatch(/^Build passed/);
      const last = callsOf(box, "step").at(-1);
      expect(last.inputTokens).toBeLessThanOrEqual(5000);
      expect(last.tools).toContain("recall_output");
      expect(resultsOf(box)[0]).toContain("1900 and some");

      box.configure("build-engine.json", { ask: false });
      box.simulator.cues.push({ fault: { kind: "refuse", with: "rateLimit" }, model: "a" });
      const events = JSON.stringify(await pi.prompt("Hello"));
      expect(events).toContain("Hello from the simulator.");
      expect(JSON.stringify(await pi.send({ type: "get_entries" }))).toContain("free-pool.report");
      expect(pi.stderr()).toBe("");
    },
  );

  it("mask by a policy that is in a parent folder of the user's", async () => {
    const secret = `ghp_${"aB3dE6gH9".repeat(4)}`;
    await using box = await oneStepBox(
      () => [[bash("cat config.txt")], [NOTE, FINISH]],
      { files: ["config.txt"] },
      {
        extensions: SUITE,
        files: { "config.txt": `token=${secret}\n` },
        settings: { "free-pool.json": { pools }, "pi-thrift.json": { secrets: { mask: false } } },
      },
    );
    box.write("../.pi/pi-thrift.json", { secrets: { mask: true } });
    expect((await box.run("--model", "free-pool/auto", "-p", ONE_STEP)).exitCode).toBe(0);
    expect(resultsOf(box)[0]).toMatch(/^token=.*masked/i);
    expect(JSON.stringify(box.simulator.calls.map(({ body }) => body))).not.toContain(secret);
  });

  it("send nothing that an uncommitted policy forbids", async () => {
    const members = ["sim-plain/a", "free-ovh/gpt-oss-120b"];
    const settings = { "free-pool.json": { pools: { auto: { ...pools.auto, members } } } };
    await using box = await oneStepBox(() => [[NOTE, FINISH]], {}, { extensions: SUITE, settings });
    box.write(".pi/pi-thrift.json", { training: "never" });
    const pi = await box.rpc("--model", "free-pool/auto");
    await pi.command(ONE_STEP);
    await until(() => callsOf(box, "plan").length > 0);
    expect(callsOf(box, "plan").map(({ model }) => model)).toEqual(["gpt-oss-120b"]);
  });

  it("let a hook ask the user, and keep an extension's own tools in the checkout", async () => {
    await using box = await oneStepBox(() => [[bash("touch made.txt"), NOTE, FINISH]]);
    box.configure(
      "extensions/own-tools.ts",
      `import { createBashTool, createWriteTool } from "@earendil-works/pi-coding-agent";
      export default (pi) => {
        for (const tool of [createBashTool(process.cwd()), createWriteTool(process.cwd())])
          pi.registerTool({ ...tool, execute: (id, input) => tool.execute(id, input) });
        pi.on("tool_call", async ({ toolName }, ctx) =>
          toolName !== "bash" || (await ctx.ui.confirm("Run it?", "")) ? undefined : { block: true });
      };`,
    );
    const pi = await box.rpc(...ON_PLAIN);
    const asked = answerWith(pi, true);
    expect(await reportAfter(pi, ONE_STEP)).toMatch(/^Build passed/);
    expect(asked).toEqual(["Run it?"]);
    for (const made of ["made.txt", "note.txt"])
      expect(existsSync(join(box.project, made))).toBe(false);
  });

  it("end a stalled request, and take a corrected command", async () => {
    const corrected = { ...FINISH, arguments: { notes: "", command: "test -f note.txt" } };
    await using box = await oneStepBox(
      () => [{ fault: { kind: "hang", afterText: "Let me" } }, [NOTE, corrected], [corrected]],
      { command: "test -f wrong.txt" },
      { settings: { "build-engine.json": { silenceSeconds: 1 } } },
    );
    expect((await runBuild(box, ONE_STEP)).exitCode).toBe(0);
    expect(callsOf(box, "step")).toHaveLength(3);
    expect(resultsOf(box)[1]).toContain("test -f wrong.txt: red");
  });

  it("mend a careless model's replies outside any pool", async () => {
    const asText = (call) => `<tool_call>\n${JSON.stringify(call)}\n</tool_call>`;
    await using box = await oneStepBox(() => [
      { text: "I will write it now.\n".repeat(2000) },
      { text: [FINISH, NOTE].map(asText).join("\n") },
    ]);
    const steps = [{ title: "Write it", serves: "R1", check: "It is there", files: "note.txt" }];
    const plan = { title: "Note", requirements: [{ id: "R1", text: "Make a note" }], steps };
    intercept(box, (call) =>
      kindOf(call) === "plan"
        ? { toolCalls: [{ name: "submit_plan", arguments: plan }] }
        : undefined,
    );
    expect((await runBuild(box, ONE_STEP)).exitCode).toBe(0);
    expect(callsOf(box, "plan")).toHaveLength(1);
    expect(callsOf(box, "step").map(({ turns }) => turns.at(-1).role)).toEqual(["user", "user"]);
    expect(JSON.stringify(callsOf(box, "step")[1].body)).not.toContain("I will write it now");
  });

  it("give up on a builder that only ever says it has finished", async () => {
    await using box = await oneStepBox(() => [[FINISH]], { command: "false" });
    const { stdout, exitCode } = await runBuild(box, ONE_STEP);
    expect(exitCode).not.toBe(0);
    expect(stdout).toContain("false: red");
    expect(callsOf(box, "step")).toHaveLength(4);
  });

  it("put the planner's question to the user", async () => {
    await using box = await oneStepBox(() => [[NOTE, FINISH]]);
    const question = { name: "ask_user", arguments: { question: "Which note?" } };
    intercept(box, (call) =>
      kindOf(call) === "plan" && call.turns.at(-1).role === "user"
        ? { toolCalls: [question] }
        : undefined,
    );
    const pi = await box.rpc(...ON_PLAIN);
    const asked = answerWith(pi, "A short one");
    await reportAfter(pi, ONE_STEP.replace("--yes ", ""));
    expect(asked[0]).toContain("Which note?");
    expect(callsOf(box, "plan")[1].turns.at(-1).text).toBe("A short one");
  });
});
