import { recordLimits } from "@pi-thrift/quota/ledger/record";
import { emptyLedger } from "@pi-thrift/quota/ledger/schema";
import { readLimits } from "@pi-thrift/quota/refusals/headers";
import { readRefusal } from "@pi-thrift/quota/refusals/refusal";
import { describe, expect, it } from "vitest";
import { budgetOf } from "./budgets.ts";
import { clampPayload, limitOf, outputRoom } from "./output-limit.ts";

const model = {
  provider: "groq",
  id: "openai/big",
  contextWindow: 131_072,
  maxTokens: 32_768,
  baseUrl: "",
};
const learned = (ceilingTokens) => () => ceilingTokens;
const mine = { ...model, provider: "mine" };
const stating = (limit, suffix = "") => ({
  headers: {
    [`x-ratelimit-limit-tokens${suffix}`]: `${limit}`,
    [`x-ratelimit-remaining-tokens${suffix}`]: "0",
  },
});

/** The limit after a response to a request of 9,000 tokens, or before any. */
function after(response, to = mine, budget = 7000) {
  const ledger = emptyLedger();
  const demand = { model: `${to.provider}/${to.id}`, inputTokens: 9000, outputTokens: 512 };
  const refusal = response?.body && readRefusal(response, 0);
  if (response) recordLimits(ledger, demand, readLimits(response.headers ?? {}, 0), refusal, 0);
  return limitOf(ledger, to, budget);
}

describe("a budget", () => {
  it("comes from the most specific key", () => {
    expect(budgetOf(model, { groq: 7000 }, learned())).toBe(7000);
    expect(budgetOf(model, { groq: 7000, "groq/openai/big": 9000 }, learned())).toBe(9000);
    expect(
      budgetOf({ ...model, provider: "constructor" }, { groq: 7000 }, learned(5000)),
    ).toBeUndefined();
  });

  it("is lowered by a learned ceiling, and by the window", () => {
    const refused = after({ body: "413 Request too large: the limit is 5000 tokens" });
    expect([refused.budgetTokens, refused.firmTokens]).toEqual([5000, 7000]);
    expect(budgetOf({ ...model, contextWindow: 16_384 }, { groq: 32_000 }, learned())).toBe(10_240);
  });

  it("is the catalog's default until the user sets one", () => {
    expect(budgetOf(model, {}, learned(), 6000)).toBe(6000);
    expect(budgetOf(model, { groq: 9000 }, learned(), 6000)).toBe(9000);
  });

  it("is, for a pool, the most that a member takes", () => {
    expect(budgetOf({ ...model, provider: "free-pool" }, {}, learned(20_000))).toBe(20_000);
  });
});

describe("max_tokens", () => {
  const room = (...args) => outputRoom(after(...args), 5000);

  it("gets what a published limit leaves, until the service states its own", () => {
    expect([room(undefined, model), room({}, model)]).toEqual([3000, 3000]);
    expect(room(stating(250_000), { ...model, maxTokens: 300_000 })).toBe(245_000);
  });

  it("stays inside the budget on an unknown service, until that has answered", () => {
    expect([room(undefined), room(stating(8000)), room({})]).toEqual([2000, 3000, mine.maxTokens]);
  });

  it("is left alone where it does not count", () => {
    expect(room(undefined, { ...mine, provider: "google" })).toBe(mine.maxTokens);
  });

  it("lowers a budget that would leave none", () => {
    expect(after(undefined, model, 32_000).budgetTokens).toBe(7000);
  });

  it("is only ever lowered, and stays above a thinking budget", () => {
    expect(clampPayload({ max_completion_tokens: 9000 }, 700)).toEqual({
      max_completion_tokens: 700,
    });
    expect(clampPayload({ max_tokens: 100 }, 700)).toBeUndefined();
    expect(
      clampPayload({ max_tokens: 9000, thinking: { budget_tokens: 2048 } }, 700).max_tokens,
    ).toBe(2560);
  });

  it("learns a limit for the minute, and not one for the day or an absurd one", () => {
    const limits = [
      stating(30_000, "-minute"),
      stating(0),
      {
        body: "Request too large for model `m` on tokens per minute (TPM): Limit 6000, Requested 9000",
      },
      { body: "Rate limit reached on tokens per day (TPD): Limit 200000" },
    ].map((response) => after(response).limitTokens);
    expect(limits).toEqual([30_000, Infinity, 6000, Infinity]);
  });
});
