import { describe, expect, it } from "vitest";
import {
  A,
  limitedFor,
  ON_POOL,
  pooled,
  repliesIn,
  WITH_CALLER,
} from "../../src/free-pool/pooled.ts";
import { until } from "../../src/index.ts";

const counting = (pi) => pi.events.some(({ statusText }) => statusText?.startsWith("pool in"));

describe("callers that share a pool", () => {
  it("makes one wait while it tells an unattended one when to come back", async () => {
    await using box = await pooled({}, WITH_CALLER);
    box.simulator.cues.push(limitedFor(4, { times: 2 }));
    const pi = await box.rpc(...ON_POOL);
    const attended = pi.prompt("Hello");
    await until(() => counting(pi));

    const unattended = JSON.parse(await pi.command("/call free-pool/auto {}"));

    expect(unattended.ending).toBe("outage");
    expect(unattended.readyAtMs).toBeGreaterThan(box.simulator.calls[0].atMs + 3000);
    expect(repliesIn(await attended)).toMatchObject([{ stopReason: "stop" }]);
  });

  it("waits for a direct call while the session is unattended", async () => {
    await using box = await pooled({}, WITH_CALLER);
    box.simulator.cues.push(limitedFor(3, { times: 2 }));
    const pi = await box.rpc(...ON_POOL);
    await pi.command("/unattended 0");

    const [reply] = repliesIn(await pi.prompt("Hello"));

    expect(reply.errorMessage).toContain("The first is back");
    expect(JSON.parse(await pi.command("/call free-pool/auto"))).toEqual({ model: "a" });
  });

  it.each(["free-pool/auto", A])(
    "tells the service behind %s nothing of the marks",
    async (model) => {
      await using box = await pooled({}, WITH_CALLER);
      const pi = await box.rpc("--model", model);
      await pi.command("/unattended 60000");

      await pi.prompt("Hello");
      await pi.command(`/call ${model} {"stallMs":60000}`);

      const seen = box.simulator.calls.map(({ headers, body }) =>
        JSON.stringify([Object.keys(headers), body]),
      );
      expect(seen).toHaveLength(2);
      expect(seen.join()).not.toMatch(/pool-?request|stallMs/i);
    },
  );
});
