import { describe, expect, it } from "vitest";
import { call, line, read, scenario, textOf } from "../../src/context-shaping/scenario.ts";

const SPECIFICATION = `${"The exporter writes each invoice to its own page, with the totals at the foot. ".repeat(73)}Sign it.`;
const pools = { auto: { enabled: true, members: ["sim-plain/a", "sim-plain/b"] } };

describe.each([
  ["alone", "sim-plain/a", {}],
  [
    "in a pool",
    "free-pool/auto",
    { extensions: ["free-pool", "context-shaping"], settings: { "free-pool.json": { pools } } },
  ],
])("%s, at 8K", (_where, model, setting) => {
  const open = (options) =>
    scenario({ shaping: { budgets: { "sim-plain": 8000 } }, ...setting, ...options });
  const lastSent = (box) => textOf(box.simulator.calls.at(-1));
  const failures = (box) =>
    box.simulator.calls.filter(({ status, inputTokens }) => status !== 200 || inputTokens > 8000);

  it("keeps a specification and an offer, and no text that a file has lost", async () => {
    const sed = call("bash", { command: "sed -i s/value_2_5/renamed/ f2.js" });
    const offer = { text: "A is Falcon, B is Heron." };
    await using box = await open({
      replies: [{ text: "Go on" }, offer, read(0), read(1), read(2), { text: "Read." }, sed],
    });
    const pi = await box.rpc("--model", model);

    for (const text of ["I have a job for you", SPECIFICATION, "Go ahead"]) await pi.prompt(text);
    expect(lastSent(box)).toContain(line(2, 5));
    await pi.prompt("Use B");

    expect(lastSent(box)).toContain(SPECIFICATION);
    expect(lastSent(box)).toMatch(/B is Heron.*Use B/s);
    expect(lastSent(box)).toContain(line(2, 6));
    expect(lastSent(box)).not.toContain(line(2, 5));
    expect([failures(box), pi.notices()]).toEqual([[], []]);
  });

  it("clips a pasted log, says so once, gives the rest, and goes on", async () => {
    const log = Array.from({ length: 1500 }, (_, at) => `12:00:01 job ${at} failed`).join("\n");
    const recall = (request) => {
      const [, id, offset] = /id "(\w+)" with offset=(\d+)/.exec(textOf(request));
      return call("recall_output", { id, offset: Number(offset) });
    };
    await using box = await open({ replies: [recall] });
    const pi = await box.rpc("--model", model);

    await pi.prompt(log);
    const [, last] = /job (\d+) failed\s+\[Clipped/.exec(textOf(box.simulator.calls[0]));
    expect(box.simulator.calls[1].turns.at(-1).text).toContain(`job ${Number(last) + 1} failed`);
    await pi.prompt("Say hi");

    expect(lastSent(box)).toMatch(/Say hi$/);
    expect(failures(box)).toEqual([]);
    expect(pi.notices()).toEqual([
      expect.stringMatching(/"12:00:01 job 0.*shortened to fit the 8K/),
    ]);
  });

  it("sends a 6K AGENTS.md before any reply has corrected the count", async () => {
    const files = { "AGENTS.md": "Keep each function short and plain.\n".repeat(850) };
    await using box = await open({ files });

    const { stdout } = await box.run("--model", model, "-p", "Say hi");

    expect([stdout, failures(box)]).toEqual(["Done.\n", []]);
    expect(box.simulator.calls[0].inputTokens).toBeGreaterThan(7000);
  });
});
