import { DAY_MS, HOUR_MS } from "@pi-thrift/core";
import { describe, expect, it } from "vitest";
import { readLimits } from "../refusals/headers.ts";
import { readRefusal } from "../refusals/refusal.ts";
import { ceilingOf } from "./ceilings.ts";
import { holdOn, reserve, tokenLimitOf } from "./ledger.ts";
import { record } from "./record.ts";
import { emptyLedger } from "./schema.ts";
import { advance } from "./upkeep.ts";

const NOW = Date.UTC(2027, 2, 1, 12);
const DEMAND = { model: "p/a", inputTokens: 12_000, outputTokens: 1000, countsOutput: false };
const YEAR = { "x-ratelimit-limit-year": "1", "x-ratelimit-remaining-year": "0" };

function after(status, headers, body, { ledger = emptyLedger(), ...demand } = {}) {
  const text = typeof body === "string" ? body : JSON.stringify(body);
  const refusal = status === 200 ? undefined : readRefusal({ status, headers, body: text }, NOW);
  const outcome = {
    readings: readLimits(headers, NOW),
    readAtMs: NOW,
    refusal,
    answered: !refusal,
  };
  record(ledger, reserve(ledger, { ...DEMAND, ...demand }, [], NOW), outcome, NOW);
  return ledger;
}

describe("a window of over a day", () => {
  it("is not believed from a reply that succeeded", () => {
    expect(holdOn(after(200, YEAR), DEMAND, NOW)).toBeUndefined();
  });

  it("is tried again within hours of a refusal", () => {
    const ledger = after(429, { ...YEAR, "retry-after": String((300 * DAY_MS) / 1000) }, "");
    expect(holdOn(ledger, DEMAND, NOW)).toMatchObject({
      untilMs: NOW + 3 * HOUR_MS,
      guessed: true,
    });
  });
});

it.each([
  [
    200,
    { "x-ratelimit-limit-tokens-second": "3000", "x-ratelimit-remaining-tokens-second": "9" },
    "",
  ],
  [200, { "x-ratelimit-limit-tokens": "2000", "x-ratelimit-remaining-tokens": "9" }, ""],
  [200, { "x-ratelimit-limit-tokens": "5000", "x-ratelimit-remaining-tokens": "0" }, ""],
  [429, {}, "Rate limit reached on tokens per second (TPS): Limit 2000, Requested 12000"],
])("takes no ceiling from a second's tokens (%#)", (status, headers, body) => {
  const ledger = after(status, headers, body);
  expect([tokenLimitOf(ledger, "p/a"), ceilingOf(ledger.accounts["p/a"], "input")]).toEqual([
    undefined,
    undefined,
  ]);
});

describe("a bare 413", () => {
  it.each([{ hasImages: true }, { inputTokens: 2700 }])("teaches nothing for %j", (demand) => {
    expect(ceilingOf(after(413, {}, "", demand).accounts["p/a"], "input")).toBeUndefined();
  });

  it("lowers a stated ceiling for an hour, after which that holds again", () => {
    const ledger = after(413, {}, "Request body too large. Max size: 16000 tokens.", {
      inputTokens: 20_000,
    });
    const account = after(413, {}, "", { ledger }).accounts["p/a"];
    expect(ceilingOf(account, "input")).toBe(9000);
    advance(ledger, NOW + 2 * HOUR_MS);
    expect(ceilingOf(account, "input")).toBe(16_000);
  });
});

it.each([
  [true, 402, { error: { message: "Insufficient credits" } }],
  [true, 429, { errors: [{ code: 4006, message: "Your daily free allocation is used up" }] }],
  [true, 429, { error: "Rate limit exceeded", error_type: "rate_limit_exceeded" }],
  [true, 429, { message: "Sign up for free to continue, or come back later." }],
  [false, 429, { error: "Provider returned error", error_type: "upstream_error" }],
  [false, 429, { error: { message: "Rate limit exceeded", code: "rate_limit_exceeded" } }],
  [false, 429, { error: { message: "Busy", metadata: { error_type: "rate_limit_exceeded" } } }],
  [false, 402, { error: { message: "This needs more credits, or fewer max_tokens" } }],
  [false, 402, { error: { message: "Provider returned error" } }],
])("binds the provider's other models: %s, for %i %j", (binds, status, body) => {
  expect(holdOn(after(status, {}, body), { ...DEMAND, model: "p/b" }, NOW) !== undefined).toBe(
    binds,
  );
});

it.each([
  [true, ""],
  [true, "400 status code (no body)"],
  [true, "<html><title>400 Bad Request</title><center>nginx</center></html>"],
  [true, '{"error":"The upstream provider could not process it","error_type":"upstream_error"}'],
  [true, '{"error":{"message":"Bad request (id 7f3a9)","type":"invalid_request_error"}}'],
  [
    false,
    '{"error":{"message":"Provider returned error","metadata":{"raw":"tools.0 needs a name"}}}',
  ],
  [false, '{"error":{"message":"Bad request","param":"temperature"}}'],
  [false, '{"error":{"message":"参数错误"}}'],
])("takes a 400 to blame nothing: %s, for %j", (vague, body) => {
  expect(readRefusal({ status: 400, body }, NOW).vague).toBe(vague);
});
