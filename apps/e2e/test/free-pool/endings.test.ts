import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import {
  A,
  limitedFor,
  modelsCalled,
  ON_POOL,
  pooled,
  repliesIn,
  WITH_CALLER,
} from "../../src/free-pool/pooled.ts";
import { until } from "../../src/index.ts";

const dialogs = (pi) => pi.events.filter(({ method }) => method === "confirm");
const counting = (pi) => pi.events.some(({ statusText }) => statusText?.startsWith("pool in"));

describe("waiting", () => {
  it("counts down, and stops when cancelled", async () => {
    await using box = await pooled({});
    box.simulator.cues.push(limitedFor(55, { times: 2 }));
    const pi = await box.rpc(...ON_POOL);
    const settled = pi.prompt("Hello");
    await until(() => counting(pi));

    await pi.send({ type: "abort" });

    expect(repliesIn(await settled)).toMatchObject([{ stopReason: "aborted" }]);
    expect(modelsCalled(box)).toEqual(["a", "b"]);
    expect(await pi.close()).toBe(0);
  });

  it("offers a longer wait, and ends without a retry if the user declines", async () => {
    await using box = await pooled({}, { sharedClock: true });
    box.simulator.cues.push(limitedFor(7200), limitedFor(3600));
    const pi = await box.rpc(...ON_POOL);

    const [declined, ...more] = repliesIn(await pi.prompt("Hello"));
    expect([declined.errorMessage, more]).toEqual([
      expect.stringMatching(/wait ran out.*again at/),
      [],
    ]);

    pi.onDialog = () => true;
    const settled = pi.prompt("Hello again");
    await until(() => counting(pi));
    box.simulator.clock.advance(3_600_000);
    expect(repliesIn(await settled)).toMatchObject([{ model: "b", stopReason: "stop" }]);
    expect(dialogs(pi)).toHaveLength(2);
  });
});

describe("endings", () => {
  it("says that no member can serve a request, and sends nothing", async () => {
    await using box = await pooled({ members: ["sim-plain/small", "sim-plain/gone"] });

    const { stderr, exitCode } = await box.run(...ON_POOL, "-p", "word ".repeat(20_000));

    expect(stderr).toMatch(/No member of pool "auto" can serve this request\. Add one/);
    expect(stderr).toContain("sim-plain/gone: no longer listed");
    expect([exitCode, modelsCalled(box)]).toEqual([1, []]);
  });

  it("lets Pi compact a history that has outgrown every member, and then goes on", async () => {
    const settings = {
      "settings.json": { compaction: { keepRecentTokens: 500, reserveTokens: 1000 } },
    };
    await using box = await pooled(
      { members: ["sim-plain/small", "sim-plain/gone"] },
      { settings },
    );
    const pi = await box.rpc(...ON_POOL);
    await pi.prompt("word ".repeat(8000));

    const events = await pi.prompt("more ".repeat(6000));

    expect(events.find(({ type }) => type === "compaction_start").reason).toBe("overflow");
    expect(repliesIn(events).map(({ stopReason }) => stopReason)).toEqual(["error", "stop"]);
  });

  it("keeps its place across restarts of Pi, and pauses when the passes are used up", async () => {
    await using box = await pooled({
      members: [{ model: A, weight: 2 }, "sim-plain/b"],
      schedule: "round-robin",
      cycles: 1,
    });

    await box.run(...ON_POOL, "-p", "One");
    const { stderr } = await box.run(...ON_POOL, "-p", "Two", "Three", "Four");

    expect(modelsCalled(box)).toEqual(["a", "a", "b"]);
    expect(stderr).toContain('The passes of pool "auto" are used up');
  });

  it.each([
    ['{"version":1,"accou', "Delete it"],
    ['{"version":99}', "Update pi-thrift"],
  ])(
    "sends nothing while the ledger is %s, and goes on once it is repaired",
    async (text, advice) => {
      await using box = await pooled({});
      const ledger = join(box.agentDir, "pi-thrift/quota-ledger.json");
      box.write(ledger, text);
      const pi = await box.rpc(...ON_POOL);

      expect(repliesIn(await pi.prompt("Hello"))).toMatchObject([
        { errorMessage: expect.stringContaining(advice) },
      ]);
      expect([modelsCalled(box), readFileSync(ledger, "utf8")]).toEqual([[], text]);

      rmSync(ledger);
      expect(repliesIn(await pi.prompt("Hello"))).toMatchObject([{ stopReason: "stop" }]);
    },
  );

  it("sends nothing when the reservation cannot be saved", async () => {
    await using box = await pooled(
      {},
      { settings: { "pi-thrift": "a file where the folder should be" } },
    );

    const { stderr } = await box.run(...ON_POOL, "-p", "Hello");

    expect([stderr, modelsCalled(box)]).toEqual([expect.stringContaining("is writable"), []]);
  });
});

describe("for other extensions", () => {
  it("serves direct calls, names their ending, asks nobody, and says when it is ready", async () => {
    await using box = await pooled({}, WITH_CALLER);
    box.simulator.cues.push(limitedFor(7200), limitedFor(3600, { after: 1 }));
    const pi = await box.rpc();
    const ask = async (line) => JSON.parse(await pi.command(line));

    expect(await ask("/call free-pool/auto")).toEqual({ model: "b" });
    expect((await ask("/call free-pool/auto")).ending).toBe("outage");

    const { readyAtMs, ceilingTokens } = await ask("/readiness free-pool/auto");
    expect(readyAtMs).toBeGreaterThanOrEqual(box.simulator.calls[2].atMs + 3_600_000);
    expect(readyAtMs).toBeLessThan((await ask(`/readiness ${A}`)).readyAtMs);
    expect([ceilingTokens, await ask("/readiness free-pool/judge"), dialogs(pi)]).toEqual([
      198_976,
      null,
      [],
    ]);
  });

  it("neither waits nor asks while unattended, and gives up on silence", async () => {
    await using box = await pooled({}, WITH_CALLER);
    box.simulator.cues.push(limitedFor(50, { model: "a" }), { fault: { kind: "stall" } });
    const pi = await box.rpc(...ON_POOL);
    await pi.command("/unattended 3000");

    const [reply] = repliesIn(await pi.prompt("Hello"));

    expect(reply.errorMessage).toContain("sim-plain/b: no response in time");
    expect([counting(pi), dialogs(pi)]).toEqual([false, []]);
  });
});
