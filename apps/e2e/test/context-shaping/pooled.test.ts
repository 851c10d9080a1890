import { join } from "node:path";
import { describe, expect, it } from "vitest";
import {
  call,
  entriesOf,
  GROQ,
  isSummaryRequest,
  read,
  scenario,
  textOf,
  work,
} from "../../src/context-shaping/scenario.ts";

const ON_POOL = ["--model", "free-pool/auto"];
const LLAMA = "sim-groq/llama-3.3-70b";

function pooled(members, options) {
  return scenario({
    extensions: ["free-pool", "context-shaping"],
    settings: { "free-pool.json": { pools: { auto: { enabled: true, members } } } },
    ...options,
  });
}

describe("in a pool", () => {
  it("finishes 60 steps on the small service with no 413", async () => {
    await using box = await pooled([GROQ, LLAMA], { replies: work(60) });

    const { stdout } = await box.run(...ON_POOL, "-p", "Mend every file");

    const calls = box.simulator.calls.filter((each) => !isSummaryRequest(each));
    expect(stdout).toBe("Done.\n");
    expect(box.simulator.calls.filter(({ status }) => status !== 200)).toEqual([]);
    expect(calls.map(({ status }) => status)).toEqual(Array(61).fill(200));
    expect(Math.max(...calls.map(({ inputTokens }) => inputTokens))).toBeLessThanOrEqual(7000);
    const own = entriesOf(box, "request").filter(({ purpose }) => !purpose);
    expect(own.map(({ realTokens }) => realTokens)).toEqual(
      calls.map(({ inputTokens }) => inputTokens),
    );
  });

  it.each([
    ["first", ["context-shaping", "free-pool"]],
    ["last", ["free-pool", "context-shaping"]],
  ])(
    "refits a handoff from 32K to 8K in the same response, loaded %s",
    async (_order, extensions) => {
      const shaping = { budgets: { "sim-nim": 32_000, "sim-groq": 7000 } };
      const replies = Array.from({ length: 12 }, (_, file) => read(file));
      await using box = await pooled(["sim-nim/acme/flash", GROQ], {
        shaping,
        replies,
        extensions,
      });
      box.simulator.cues.push({ after: 12, fault: { kind: "refuse", with: "rateLimit" } });
      const pi = await box.rpc(...ON_POOL);

      const events = await pi.prompt("Read. Never rename a file.");

      const [large, small] = box.simulator.calls.slice(12);
      expect([large.status, large.inputTokens > 20_000]).toEqual([429, true]);
      expect([small.service, small.status, small.inputTokens <= 7000]).toEqual(["groq", 200, true]);
      expect(textOf(small)).toContain("Never rename a file.");
      expect(events.filter(({ type }) => type === "auto_retry_start")).toEqual([]);
      expect(entriesOf(box, "request").slice(12, 14)).toMatchObject([
        { model: "sim-nim/acme/flash", budgetTokens: 32_000 },
        { model: GROQ, realTokens: small.inputTokens },
      ]);
    },
  );

  it("folds during a long job when the pool has room to spare", async () => {
    await using box = await pooled(["sim-plain/a", "sim-plain/b"], { replies: work(45) });

    await box.run(...ON_POOL, "-p", "Mend every file");

    expect(box.simulator.calls.filter(isSummaryRequest)).toHaveLength(1);
    expect(textOf(box.simulator.calls.at(-1))).toContain("FOLDED");
  });

  it("keeps to a limit that shaping learned alone", async () => {
    await using box = await pooled([GROQ, LLAMA], { shaping: { budgets: { "sim-groq": 32_000 } } });
    await box.run("--model", GROQ, "-p", "Hello");

    await box.run(...ON_POOL, "-p", "Hello");

    const { calls } = box.simulator;
    expect(calls.map(({ status }) => status)).toEqual([413, 200, 200]);
    expect(calls[2].maxTokens).toBe(2000);
  });

  it("keeps the conversation's prefix across another extension's direct call", async () => {
    const small = call("bash", { command: "echo ok" });
    const replies = [...Array.from({ length: 6 }, (_, file) => read(file)), small];
    await using box = await pooled(["sim-plain/a", "sim-plain/b"], {
      replies,
      shaping: { budgets: { "sim-plain": 12_000 } },
    });
    const asker = join(box.home, "asker.ts");
    box.write(
      asker,
      `export default (pi) => pi.on("tool_result", async (_event, ctx) => {
        const messages = [{ role: "user", content: "Is it good?", timestamp: Date.now() }];
        await ctx.modelRegistry.streamSimple(ctx.model, { messages }).result();
      });`,
    );

    await box.run(...ON_POOL, "-e", asker, "-p", "Read");

    const own = box.simulator.calls.filter((each) => !isSummaryRequest(each));
    const [before, after] = own.slice(-2);
    expect(textOf(before)).toContain("removed");
    expect(after.turns.slice(0, before.turns.length)).toEqual(before.turns);
    expect(entriesOf(box, "request").filter(({ purpose }) => purpose === "direct")).toHaveLength(7);
  });

  it("writes the summary for /compact at a size that a member takes", async () => {
    const replies = Array.from({ length: 20 }, (_, file) => read(file));
    await using box = await pooled([GROQ, LLAMA], { replies });
    await box.run(...ON_POOL, "-p", "Read");
    box.simulator.clock.advance(60_000);
    const pi = await box.rpc("--continue");

    const { summary } = await pi.send({ type: "compact" });

    expect(summary).toContain("FOLDED");
    expect(
      box.simulator.calls
        .filter(isSummaryRequest)
        .map(({ status, inputTokens }) => [status, inputTokens <= 7000]),
    ).toEqual([[200, true]]);
  });
});
