import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import {
  call,
  entriesOf,
  GROQ,
  line,
  read,
  scenario,
  textOf,
  work,
} from "../../src/context-shaping/scenario.ts";

const statuses = (box) => box.simulator.calls.map(({ status }) => status);
const reads = (count) => Array.from({ length: count }, (_, file) => read(file));

describe("on a service with a small token limit", () => {
  it.each(["o200k", "llama3", "dense"])(
    "finishes 60 steps with no refusal, counted as %s",
    async (tokenizer) => {
      await using box = await scenario({ replies: work(60) });
      box.simulator.services.groq.models[0].tokenizer = tokenizer;

      const run = await box.run("--model", GROQ, "-p", "Mend every file. Never rename one.");

      const { calls } = box.simulator;
      expect(run).toEqual({ stdout: "Done.\n", stderr: "", exitCode: 0 });
      expect(statuses(box)).toEqual(Array(61).fill(200));
      expect(Math.max(...calls.map((each) => each.inputTokens))).toBeLessThanOrEqual(7000);
      expect(Math.min(...calls.map((each) => each.maxTokens))).toBeGreaterThanOrEqual(1000);
      expect(textOf(calls.at(-1))).toContain("Never rename one.");
      expect(readFileSync(join(box.project, "f19.js"), "utf8")).toContain("mended_19");
      const records = entriesOf(box, "request");
      expect(records.map((each) => each.realTokens)).toEqual(calls.map((each) => each.inputTokens));
      expect(records.at(-1)).toMatchObject({
        model: GROQ,
        budgetTokens: 7000,
        cuts: { turns: expect.any(Number) },
      });
    },
  );

  it("keeps its calibration across a restart, and the session's history whole", async () => {
    await using box = await scenario({ replies: reads(6) });
    await box.run("--model", GROQ, "-p", "Read");

    const pi = await box.rpc("--continue");
    await pi.prompt("Again");

    const [first, last] = [0, -1].map((at) => entriesOf(box, "request").at(at));
    expect(first.estimateTokens / first.realTokens).toBeGreaterThan(1.35);
    expect(last.estimateTokens / last.realTokens).toBeLessThan(1.2);
    const history = JSON.stringify(await pi.send({ type: "get_messages" }));
    for (const file of [0, 1, 2, 3, 4, 5]) expect(history).toContain(`value_${file}_119`);
    expect(history).not.toContain("output removed");
    expect(await pi.command("/shaping")).toMatch(
      /Prompt and tools.*8 in all.*Old output.*×1\.0\d {2}sim-groq/s,
    );
  });

  it("learns a limit below the budget from the refusal, and tries again", async () => {
    await using box = await scenario({
      shaping: { budgets: { "sim-groq": 32_000 } },
      replies: reads(5),
    });

    const { stdout } = await box.run("--model", GROQ, "-p", "Read");

    expect([stdout, ...statuses(box)]).toEqual(["Done.\n", 413, ...Array(6).fill(200)]);
  });

  it("makes more room after a reply that its clamp cut off, and asks once more", async () => {
    const cutOff = { text: "The answer is", finish: "length" };
    await using box = await scenario({ replies: [...reads(4), cutOff, cutOff, cutOff] });

    await box.run("--model", GROQ, "-p", "Read");

    const [cut, retry, ...rest] = box.simulator.calls.slice(4);
    expect(retry.maxTokens).toBeGreaterThan(cut.maxTokens + 1000);
    expect(retry.turns.at(-1).text).toContain("cut off");
    expect(rest).toEqual([]);
  });

  it("fits `!command` output too", async () => {
    await using box = await scenario({});
    const pi = await box.rpc("--model", GROQ);

    await pi.send({ type: "bash", command: "cat f*.js" });
    await pi.prompt("What is that?");

    expect(statuses(box)).toEqual([200]);
    expect(textOf(box.simulator.calls[0])).toMatch(/Ran `cat f.*Clipped to fit.*What is that\?$/s);
  });
});

describe("a request that needs no shaping", () => {
  async function bodies(options) {
    await using box = await scenario({ replies: reads(2), ...options });
    await box.run("--model", "sim-plain/a", "-p", "Read");
    const hidden = box.simulator.calls.map((each) => each.rawBody.replaceAll(box.home, "~"));
    return hidden.map((body) => body.replace(/"(id|tool_call_id)":"[^"]*"/g, ""));
  }

  it("is what Pi alone would send, with no budget or under one", async () => {
    const plain = await bodies({ extensions: [] });
    expect(plain).toHaveLength(3);
    expect(await bodies({ shaping: { budgets: { "sim-groq": 7000 } } })).toEqual(plain);
    expect(await bodies({ shaping: { budgets: { "sim-plain": 50_000 } } })).toEqual(plain);
  });
});

describe("getting back what was cut", () => {
  it("recalls a stub's output", async () => {
    const recall = (request) =>
      call("recall_output", {
        id: [...textOf(request).matchAll(/recall_output id "(\w+)"/g)].at(-1)[1],
      });
    const cat = (file) => call("bash", { command: `cat f${file}.js` });
    await using box = await scenario({ replies: [cat(1), cat(0), cat(2), cat(3), recall] });

    await box.run("--model", GROQ, "-p", "Look");

    expect(textOf(box.simulator.calls.at(-2))).not.toContain(line(0, 5));
    expect(box.simulator.calls.at(-1).turns.at(-1).text).toContain(line(0, 5));
  });

  it("puts the current lines in the result of an edit that missed them", async () => {
    const edits = [{ oldText: "const value_0_77 = compute(1);", newText: "" }];
    await using box = await scenario({
      replies: [...reads(8), call("edit", { path: "f0.js", edits })],
    });

    await box.run("--model", GROQ, "-p", "Mend");

    expect(textOf(box.simulator.calls.at(-2))).not.toContain(line(0, 77));
    const { text } = box.simulator.calls.at(-1).turns.at(-1);
    expect(text).toMatch(/^Could not find.*from line 74/s);
    expect(text).toContain(line(0, 77));
  });
});

describe("settings", () => {
  it("that are broken turn shaping off, with the key at fault", async () => {
    await using box = await scenario({ shaping: { budgets: { "sim-plain": "7k" } } });

    const { stdout, stderr } = await box.run("--model", "sim-plain/a", "-p", "Hello");

    expect(stdout).toBe("Done.\n");
    expect(stderr).toMatch(/shaping is off.*"budgets.sim-plain": expected a whole number/);
  });

  it("in a project may set budgets, but not where history is sent", async () => {
    await using box = await scenario({
      files: { ".pi/context-shaping.json": '{"budgets":{"sim-plain/a":5000}}' },
    });
    const report = () => box.run("--model", "sim-plain/a", "-p", "/shaping");
    expect((await report()).stdout).toContain("budget of 5K");

    box.write(".pi/context-shaping.json", { foldModel: "sim-nim/acme/flash" });

    const { stdout, stderr } = await report();
    expect(stdout).toContain("budget of 7K");
    expect(stderr).toContain('"foldModel" is not a known key');
  });
});
