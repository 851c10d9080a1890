import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { refusedBuild } from "../../src/build-engine/refusals.ts";

const refusal = (status, message, more = {}, headers = {}) => ({
  status,
  headers,
  body: { error: { message, ...more } },
});
const NEVER_FITS =
  "Rate limit reached on tokens per minute (TPM): Limit 500, Used 0, Requested 2100. Try again in 9s.";
const NO_QUOTA = "Quota exceeded for metric: requests, limit: 0. Please retry in 3h.";

describe.each([
  ["outside a pool", false],
  ["in a pool", true],
])("%s", (_, pooled) => {
  let build;
  beforeAll(async () => {
    build = await refusedBuild(pooled);
  });
  afterAll(() => build[Symbol.asyncDispose]());

  describe.each(["planner", "judge", "builder"])("the %s", (role) => {
    const react = (answer) => build.react(role, () => answer);

    it("never sends a request again that cannot fit", async () => {
      const { requests, waitMs } = await react(refusal(429, NEVER_FITS));
      expect([waitMs, requests.length > 0]).toEqual([undefined, true]);
      expect(new Set(requests).size).toBe(requests.length);
    });

    it("gives up on an invalid request whose error is inside a 200", async () => {
      const hidden = refusal(200, "Unknown parameter", { code: 400 });
      const { requests, waitMs } = await build.react(role, () => hidden, 1);
      expect([requests.length, waitMs]).toEqual([1, undefined]);
    });

    it("gives up on a model with no quota at all", async () => {
      const { requests, waitMs } = await react(refusal(429, NO_QUOTA));
      expect([requests.length, waitMs]).toEqual([1, undefined]);
    });

    it.each([
      ["a daily cap", refusal(429, "You have reached your daily limit"), 3600],
      ["Retry-After", refusal(503, "Busy", {}, { "retry-after": "7200" }), 7200],
      ["a stated wait", refusal(429, "Rate limit reached. Try again in 3h."), 10_800],
    ])("waits out %s", async (_, answer, seconds) => {
      const { requests, waitMs } = await react(answer);
      expect(requests).toHaveLength(1);
      expect(waitMs / 1000 / seconds).toBeCloseTo(1, 1);
    });

    it("asks again after a malformed tool call", async () => {
      const glitch = refusal(400, "Failed to call a function.", { code: "tool_use_failed" });
      const { requests, waitMs } = await react(glitch);
      expect(requests.length).toBeGreaterThanOrEqual(pooled ? 1 : 3);
      expect(waitMs).toBeGreaterThan(0);
    });
  });
});
