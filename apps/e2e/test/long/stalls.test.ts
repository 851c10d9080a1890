import { steps } from "@pi-thrift/simulator";
import { describe, expect, it } from "vitest";
import { CODER, catalogBox, configureCatalog, HELLO } from "../../src/catalog/support.ts";
import { A, modelsCalled, ON_POOL, pooled } from "../../src/free-pool/pooled.ts";
import { until } from "../../src/index.ts";

const RESPONDER = "free-kilo/acme/responder:free";
const HANG = { kind: "hang", afterText: "Let me " };
const CALL = { toolCalls: [{ name: "bash", arguments: { command: "echo ran" } }] };

describe("a pool member", () => {
  it("that stalls after its first words gives way to the next, with nothing spliced", async () => {
    await using box = await pooled({ responseStartSeconds: 3 });
    box.simulator.cues.push({ fault: HANG });

    const { stdout, exitCode } = await box.run(...ON_POOL, "-p", "Hello");

    expect([stdout, exitCode, modelsCalled(box)]).toEqual([`${HELLO}\n`, 0, ["a", "b"]]);
    expect(box.simulator.calls[0].interrupted).toBe(true);
    expect(box.simulator.calls[1].rawBody).not.toContain("Let me");
  });

  it("is given up on after 90 seconds when the pool sets no limit", async () => {
    await using box = await pooled({});
    box.env.SANDBOX_LONG_TIMERS = "90000";
    box.simulator.cues.push({ fault: { kind: "stall" } });

    const { stdout, stderr } = await box.run(...ON_POOL, "-p", "Hello");

    expect([stdout, modelsCalled(box)]).toEqual([`${HELLO}\n`, ["a", "b"]]);
    expect(stderr).toContain(`${A} failed: no response in time`);
  });

  it.each([A, CODER, RESPONDER])("%s is done at its finish reason", async (member) => {
    await using box = await pooled(
      { members: [member, "sim-plain/b"], responseStartSeconds: 0 },
      { extensions: ["catalog", "free-pool"], script: steps(CALL, "Done.") },
    );
    box.simulator.cues.push({ fault: { kind: "linger" } });

    const { stdout } = await box.run(...ON_POOL, "-p", "Hello");

    const { calls } = box.simulator;
    expect([stdout, calls.length, calls[1].model]).toEqual(["Done.\n", 2, calls[0].model]);
    expect(calls[1].turns.at(-1).text).toContain("ran");
    await until(() => calls[0].interrupted);
  });
});

describe("a catalog model outside a pool", () => {
  const settings = { "settings.json": { retry: { baseDelayMs: 1, maxRetries: 1 } } };

  it("is asked again after a stall, and a second one ends the run with the cause", async () => {
    await using box = await catalogBox({ settings });
    configureCatalog(box, { responseStartSeconds: 3 });
    box.simulator.cues.push({ fault: { kind: "stall" } }, { fault: HANG });

    const { stderr, exitCode } = await box.run("--model", CODER, "-p", "Hello");

    expect([exitCode, box.simulator.calls.length]).toEqual([1, 2]);
    expect(stderr).toContain(`${CODER} timed out: it sent no output for 3s.`);
  });

  it("is given up on after 90 seconds by default", async () => {
    await using box = await catalogBox({ settings });
    box.env.SANDBOX_LONG_TIMERS = "90000";
    box.simulator.cues.push({ fault: HANG });
    const { stdout } = await box.run("--model", CODER, "-p", "Hello");
    expect([stdout, box.simulator.calls.length]).toEqual([`${HELLO}\n`, 2]);
  });

  it("is done at its finish reason", async () => {
    await using box = await catalogBox();
    box.simulator.cues.push({ fault: { kind: "linger" } });
    const { stdout } = await box.run("--model", CODER, "-p", "Hello");
    expect([stdout, box.simulator.calls.length]).toEqual([`${HELLO}\n`, 1]);
  });
});
