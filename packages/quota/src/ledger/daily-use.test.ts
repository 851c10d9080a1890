import { expect, it } from "vitest";
import { recordDailyUse } from "./daily-use.ts";
import { holdOn, reserve } from "./ledger.ts";
import { emptyLedger } from "./schema.ts";

const NOON = Date.parse("2027-03-01T12:00:00Z");
const MIDNIGHT = Date.parse("2027-03-02T00:00:00Z");
const DAILY = [{ requests: 50, windowMs: 86_400_000, scope: "provider" }];
const demand = { model: "p/a", inputTokens: 5000, outputTokens: 0, countsOutput: false };
const use = (used, limit) => ({ used, limit, dayEndsIn: "UTC" });

it("counts on from the service's figure, until its midnight, and a late report undoes nothing", () => {
  const ledger = emptyLedger();
  recordDailyUse(ledger, "p", use(49, 50), NOON);
  expect(holdOn(ledger, demand, NOON)).toBeUndefined();
  reserve(ledger, demand, DAILY, NOON);
  recordDailyUse(ledger, "p", use(49, 50), NOON + 1);
  expect(holdOn(ledger, demand, NOON + 1)?.untilMs).toBe(MIDNIGHT);
});

it("lets the key's own limit outrank the documented one", () => {
  const ledger = emptyLedger();
  recordDailyUse(ledger, "p", use(200, 1000), NOON);
  reserve(ledger, demand, DAILY, NOON);
  expect(holdOn(ledger, demand, NOON)).toBeUndefined();
});

it("holds a request to a documented limit on tokens before the service has said anything", () => {
  const ledger = emptyLedger();
  reserve(ledger, demand, [{ requests: 30, tokens: 8000, windowMs: 60_000, scope: "model" }], NOON);
  expect(holdOn(ledger, demand, NOON)?.cause).toBe("tokens a minute used up");
});
