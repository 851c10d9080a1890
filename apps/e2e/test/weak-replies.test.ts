import { readFileSync } from "node:fs";
import { join } from "node:path";
import { steps, WEAK_FAULTS, WRITTEN_CALLS, weakModel } from "@pi-thrift/simulator";
import { describe, expect, it } from "vitest";
import { CODER } from "../src/catalog/support.ts";
import { A, B, modelsCalled, ON_POOL, pooled } from "../src/free-pool/pooled.ts";

const MENDING = join(import.meta.dirname, "../src/mending.ts");
const SECRET = `gsk_${"k3Jd8sLq".repeat(6)}Zx9w`;
const FILES = {
  "a.py": `def f():\r\n\tif x:\r\n\t\tgo("${SECRET}")\r\n`,
  ".env": `KEY=${SECRET}\n`,
};
const bash = (command) => ({ name: "bash", arguments: { command } });
const edit = (oldText, newText) => ({
  name: "edit",
  arguments: { path: "a.py", edits: [{ oldText, newText }] },
});
const READ = { toolCalls: [{ name: "read", arguments: { path: "a.py" } }] };
const ENDLESS = {
  fault: { kind: "deltas", deltas: [{ content: "Hm. ".repeat(99) }], end: "forever" },
};
const read = (box, file) => readFileSync(join(box.project, file), "utf8");

describe.each([
  ["a pool's member", "free-pool/auto", A, ["free-pool"]],
  ["a catalog model in a pool", "free-pool/auto", CODER, ["catalog", "free-pool"]],
  ["a catalog model by itself", CODER, CODER, ["catalog"]],
  ["any model in a session of our own", A, A, []],
])("%s", (_, model, member, extensions) => {
  it("does a job in every faulty form at no extra request, and through Pi's hooks", async () => {
    const faults = WEAK_FAULTS.mendable;
    await using box = await pooled(
      { members: [member, B] },
      { extensions: [...extensions, MENDING], files: FILES },
    );
    const { calls } = box.simulator;
    const shown = () => /go\("(.*)"\)/.exec(calls[1].turns.at(-1).text)[1];
    const job = [
      () => READ.toolCalls,
      () => [edit(`if x:\n  go("${shown()}")`, `if y:\n  go("${shown()}")\n  end()`)],
      () => [edit("if z:\n  go(1)", "")],
      () => [bash("rm a.py")],
      ...faults.map((name) => () => [bash(`echo ${name} >> log`), bash(`: ${name}`)]),
    ];
    const script = () => (job[calls.length - 1] ? { toolCalls: job[calls.length - 1]() } : "Done.");
    box.simulator.script = weakModel(script, { rate: 1, faults });

    const { stdout } = await box.run("--model", model, "-p", "Go");

    expect([stdout, calls.length]).toEqual(["Done.\n", job.length + 1]);
    expect(read(box, "log").trim().split("\n")).toEqual(faults);
    expect(read(box, "a.py")).toBe(`def f():\r\n\tif y:\r\n\t\tgo("${SECRET}")\r\n\t\tend()\r\n`);
    expect(calls[3].turns.at(-1).text.match(/closest text.*?if y:/gs)).toHaveLength(1);
    expect(calls[4].turns.at(-1).text).toBe("Not allowed.");
    const said = calls.at(-1).turns.filter(({ role }) => role === "assistant");
    expect(said.filter(({ text, toolCalls }) => text || toolCalls.length === 0)).toEqual([]);
    expect(calls.some(({ rawBody }) => rawBody.includes(SECRET))).toBe(extensions.length === 0);
  });
});

describe("in a pool", () => {
  it("tells a member that repeats a call, and then goes to the next", async () => {
    const script = ({ model }) => (model === "a" ? READ : "Done.");
    await using box = await pooled({}, { files: FILES, script });

    const { stdout } = await box.run(...ON_POOL, "-p", "Go");

    const told = box.simulator.calls.map(({ rawBody }) => rawBody.includes("Do not make it again"));
    expect([stdout, modelsCalled(box).join(""), told.indexOf(true)]).toEqual([
      "Done.\n",
      "aaaab",
      3,
    ]);
  });

  it("leaves a member that writes without end", async () => {
    await using box = await pooled({}, { script: steps(ENDLESS, "Done.") });
    const { stdout } = await box.run(...ON_POOL, "-p", "Go");
    expect([stdout, modelsCalled(box)]).toEqual(["Done.\n", ["a", "b"]]);
    expect(box.simulator.calls[0].interrupted).toBe(true);
  });

  it("makes the call that Groq refused, and two that share an index, with no cooldown", async () => {
    const failed_generation = WRITTEN_CALLS.hermes([bash("echo 1 >> log")]);
    const body = { error: { message: "Failed", code: "tool_use_failed", failed_generation } };
    const deltas = [bash("echo 2 >> log"), READ.toolCalls[0]].map((call) => ({
      tool_calls: [{ index: 0, id: 7, function: call }],
    }));
    const script = steps(
      { fault: { kind: "refuse", with: { status: 400, body } } },
      { fault: { kind: "deltas", deltas, finish: "tool_calls" } },
      "Done.",
    );
    await using box = await pooled({}, { files: FILES, script });

    await box.run(...ON_POOL, "-p", "Go");

    expect([read(box, "log"), modelsCalled(box).join("")]).toEqual(["1\n2\n", "aaa"]);
    expect(box.simulator.calls[2].turns.at(-1).text).toContain("def f()");
  });
});

describe.each([
  ["a catalog model by itself", CODER, "catalog"],
  ["a model in a session of our own", A, MENDING],
])("%s", (_, model, extension) => {
  it("is told once of a lost reply, and then the turn stops with the reason", async () => {
    await using box = await pooled({}, { extensions: [extension], files: FILES });
    const pi = await box.rpc("--model", model);
    const { calls } = box.simulator;
    async function ending(reply) {
      box.simulator.script = () => reply;
      const before = calls.length;
      const ended = (await pi.prompt("Go")).findLast(({ type }) => type === "message_end");
      return [calls.length - before, ended.message.errorMessage];
    }

    expect(await ending({ thinking: "Hm." })).toEqual([2, expect.stringContaining("only thought")]);
    expect(calls[1].turns.at(-1).text).toContain("held only thinking");
    expect(await ending(READ)).toEqual([4, expect.stringContaining("the same call")]);
    expect((await ending(ENDLESS))[1]).toMatch(/kept repeating the same words\.(?! You can retry)/);
  });
});
