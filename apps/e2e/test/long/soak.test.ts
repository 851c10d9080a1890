import { expect, it } from "vitest";
import { soak } from "../../src/soak/run.ts";

it("comes through a short soak of refusals, stalls, cut streams and kills", async () => {
  const result = await soak(Number(process.env.SEED ?? 1), 200);

  expect(result.audit).toEqual({
    repeatedTools: 0,
    splicedReplies: 0,
    overBudget: 0,
    strayCredentials: 0,
    leakedSecrets: 0,
    charges: 0,
    invalidRequests: 0,
  });
  expect(result.faults).toBeGreaterThan(10);
  expect(result.kills).toBeGreaterThan(1);
  expect(result.toolRuns).toBeGreaterThan(80);
});
