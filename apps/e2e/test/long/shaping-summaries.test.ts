import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import {
  entriesOf,
  GROQ,
  isSummaryRequest,
  read,
  SUMMARY,
  scenario,
  textOf,
  work,
} from "../../src/context-shaping/scenario.ts";
import { until } from "../../src/index.ts";

const FOLDING = { budgets: { "sim-plain": 7000, "sim-groq": 3000 }, foldModel: GROQ };
const summaries = (box) => box.simulator.calls.filter(isSummaryRequest);
const reads = (count) => Array.from({ length: count }, (_, file) => read(file));

describe("a fold", () => {
  it("is written by the fold model within its budget, is capped, and survives a resume", async () => {
    const summary = { text: `FOLDED and so on ${SUMMARY.repeat(200)}` };
    await using box = await scenario({ shaping: FOLDING, replies: work(40), summary });
    const first = await box.rpc("--model", "sim-plain/a");
    await first.prompt("Mend");
    await until(() => entriesOf(box, "fold").length > 0);
    await first.close();

    await box.run("--continue", "-p", "Go on");

    expect(textOf(box.simulator.calls.findLast((each) => !isSummaryRequest(each)))).toContain(
      "FOLDED and so on",
    );
    for (const { service, inputTokens, maxTokens } of summaries(box)) {
      expect([service, inputTokens <= 3000, inputTokens + maxTokens <= 8000]).toEqual([
        "groq",
        true,
        true,
      ]);
    }
    for (const fold of entriesOf(box, "fold")) expect(fold.summary.length).toBeLessThan(2000);
  });

  it("reads no file text, works on Groq with no budget there, and is kept over a non-summary", async () => {
    const shaping = { budgets: { "sim-plain": 7000 }, foldModel: GROQ };
    await using box = await scenario({ shaping, replies: work(66) });
    const { script } = box.simulator;
    box.simulator.script = (request) =>
      isSummaryRequest(request) && textOf(request).includes("FOLDED")
        ? { text: "Done." }
        : script(request);
    const pi = await box.rpc("--model", "sim-plain/a");

    await pi.prompt("Mend");
    await until(() => pi.notices().length > 0);

    expect(pi.notices()).toEqual([expect.stringMatching(/not folded.*too short/)]);
    expect(entriesOf(box, "fold").map(({ summary }) => summary)).toEqual([SUMMARY]);
    expect(summaries(box).map(({ status, inputTokens }) => [status, inputTokens < 1500])).toEqual([
      [200, true],
      [200, true],
    ]);
  });

  it("learns the limit of a fold model that has no budget, and asks again", async () => {
    const shaping = { budgets: { "sim-plain": 7000 }, foldModel: GROQ };
    await using box = await scenario({ shaping, replies: work(36) });
    const body =
      "Request too large for model on tokens per minute (TPM): Limit 2500, Requested 3100";
    const { script } = box.simulator;
    const refusal = {
      fault: { kind: "refuse", with: { status: 413, body: { error: { message: body } } } },
    };
    box.simulator.script = (request) =>
      isSummaryRequest(request) && request.inputTokens + request.maxTokens > 2500
        ? refusal
        : script(request);
    const pi = await box.rpc("--model", "sim-plain/a");

    await pi.prompt("Mend");
    await until(() => entriesOf(box, "fold").length + pi.notices().length > 0);

    expect(summaries(box).map(({ status }) => status)).toEqual([413, 200]);
  });

  it("that never ends delays neither a request nor Pi's exit", async () => {
    await using box = await scenario({
      shaping: FOLDING,
      replies: work(40),
      summary: { fault: { kind: "stall" } },
    });

    const run = await box.run("--model", "sim-plain/a", "-p", "Mend");

    expect(run).toEqual({ stdout: "Done.\n", stderr: "", exitCode: 0 });
    expect(summaries(box)).toHaveLength(1);
  });

  it("that fails is reported once, and changes nothing", async () => {
    const summary = { fault: { kind: "refuse", with: "overload" } };
    await using box = await scenario({ shaping: FOLDING, replies: work(60), summary });
    const pi = await box.rpc("--model", "sim-plain/a");

    await pi.prompt("Mend");

    await until(() => pi.notices().length > 0);
    expect(pi.notices()).toEqual([expect.stringContaining("were not folded")]);
    expect(entriesOf(box, "fold")).toEqual([]);
  });

  it("waits for a pause when it would spend the conversation's own tokens", async () => {
    await using box = await scenario({ replies: work(40) });
    const pi = await box.rpc("--model", GROQ);

    await pi.prompt("Mend");
    await until(() => entriesOf(box, "fold").length > 0);

    expect(box.simulator.calls.findIndex(isSummaryRequest)).toBe(41);
  });
});

it("asks for no fold from a model with no budget that the user has switched to", async () => {
  await using box = await scenario({ replies: work(40) });
  const pi = await box.rpc("--model", GROQ);
  await pi.prompt("Mend");

  await pi.send({ type: "set_model", provider: "sim-nim", modelId: "acme/flash" });
  await pi.prompt("Go on");
  // Longer than the pause that a fold waits for. A slow machine can only make this pass.
  await sleep(2500);

  expect(summaries(box).filter(({ service }) => service === "nim")).toEqual([]);
  expect(textOf(box.simulator.calls.at(-1))).toContain("value_0_119");
});

describe("Pi's own summaries", () => {
  it("are not started by a small window, and replies still have room", async () => {
    await using box = await scenario({
      shaping: { budgets: { "sim-plain": 32_000 }, foldModel: GROQ },
      replies: reads(20),
    });
    const pi = await box.rpc("--model", "sim-plain/small");

    const events = await pi.prompt("Read");

    const calls = box.simulator.calls.filter(({ service }) => service === "plain");
    expect(calls.map(({ status }) => status)).toEqual(Array(21).fill(200));
    expect(Math.min(...calls.map(({ maxTokens }) => maxTokens))).toBeGreaterThanOrEqual(1000);
    // Pi would say "Auto-compaction cancelled" for each one that it started.
    expect(events.filter(({ type }) => type.startsWith("compaction"))).toEqual([]);
  });

  it("are not started by an overflow, which is retried smaller", async () => {
    await using box = await scenario({
      shaping: { budgets: { "sim-plain": 60_000 } },
      replies: reads(18),
    });
    box.simulator.cues.push({
      after: 18,
      fault: { kind: "refuse", with: box.simulator.services.plain.refusals.overflow(9, 8) },
    });

    const { stdout } = await box.run("--model", "sim-plain/a", "-p", "Read");

    const [refused, retry] = box.simulator.calls.slice(18);
    expect([stdout, refused.status, isSummaryRequest(retry)]).toEqual(["Done.\n", 400, false]);
    expect(retry.inputTokens).toBeLessThan(refused.inputTokens * 0.7);
  });

  it("are written within the budget for /compact, with the user's words", async () => {
    await using box = await scenario({ replies: reads(20) });
    await box.run("--model", GROQ, "-p", "Read. Never rename a file.");
    const pi = await box.rpc("--continue");

    const { summary } = await pi.send({ type: "compact", customInstructions: "the labels" });
    await pi.prompt("Go on");

    expect(summary).toMatch(/^FOLDED.*The user said: Read\. Never rename a file\..*Read: f/s);
    expect(summaries(box).map(textOf)).toEqual([expect.stringContaining("Focus on: the labels")]);
    expect(
      box.simulator.calls.filter(({ status, inputTokens }) => status !== 200 || inputTokens > 7000),
    ).toEqual([]);
    expect(textOf(box.simulator.calls.at(-1))).toContain("Never rename a file.");
  });

  it("leave the conversation as it was when /compact gets no summary", async () => {
    await using box = await scenario({ replies: reads(20), summary: {} });
    await box.run("--model", GROQ, "-p", "Read");
    const pi = await box.rpc("--continue");

    await expect(pi.send({ type: "compact" })).rejects.toThrow(/cancelled/);

    expect(pi.notices()).toEqual([expect.stringMatching(/unchanged.*wrote no summary/)]);
  });

  it("are written within the budget for a branch that is left", async () => {
    await using box = await scenario({ replies: reads(10) });
    const back = join(box.home, "back.ts");
    box.write(
      back,
      `export default (pi) => pi.registerCommand("back", { handler: (_args, ctx) =>
        ctx.navigateTree(ctx.sessionManager.getBranch().find((e) => e.message?.role === "user").id, { summarize: true }) });`,
    );
    await box.run("--model", GROQ, "-p", "Read");
    const pi = await box.rpc("--continue", "-e", back);

    await pi.command("/back");
    await pi.prompt("Another way");

    expect(summaries(box).map(({ status, inputTokens }) => [status, inputTokens <= 7000])).toEqual([
      [200, true],
    ]);
    expect(textOf(box.simulator.calls.at(-1))).toContain("FOLDED");
  });
});
