import { describe, expect, it } from "vitest";
import { budgetOf } from "./budgets.ts";
import {
  clampPayload,
  limitInHeaders,
  limitInRefusal,
  limitOf,
  outputRoom,
} from "./output-limit.ts";

const model = {
  provider: "groq",
  id: "openai/big",
  contextWindow: 131_072,
  maxTokens: 32_768,
  baseUrl: "",
};
const learned = (ceilingTokens) => () => ({ readyAtMs: 0, ceilingTokens });

describe("a budget", () => {
  it("comes from the most specific key", () => {
    expect(budgetOf(model, { groq: 7000 }, learned())).toBe(7000);
    expect(budgetOf(model, { groq: 7000, "groq/openai/big": 9000 }, learned())).toBe(9000);
    expect(
      budgetOf({ ...model, provider: "constructor" }, { groq: 7000 }, learned(5000)),
    ).toBeUndefined();
  });

  it("is lowered by what the pool has learned, and by the window", () => {
    expect(budgetOf(model, { groq: 7000 }, learned(5000))).toBe(5000);
    expect(budgetOf({ ...model, contextWindow: 16_384 }, { groq: 32_000 }, learned())).toBe(10_240);
  });

  it("is, for a pool, the most that a member takes", () => {
    expect(budgetOf({ ...model, provider: "free-pool" }, {}, learned(20_000))).toBe(20_000);
  });
});

describe("max_tokens", () => {
  const mine = { provider: "mine", baseUrl: "http://127.0.0.1:1" };
  const room = (...args) => outputRoom(limitOf(...args), 5000);

  it("gets what a published limit leaves, until the service states its own", () => {
    expect([room(model, 7000, undefined), room(model, 7000, null)]).toEqual([3000, 3000]);
    expect(room(model, 7000, 250_000)).toBe(245_000);
  });

  it("stays inside the budget on an unknown service, until that has answered", () => {
    expect([room(mine, 7000, undefined), room(mine, 7000, 8000), room(mine, 7000, null)]).toEqual([
      2000,
      3000,
      Infinity,
    ]);
  });

  it("is left alone where it does not count", () => {
    expect(room({ ...mine, provider: "google" }, 7000, undefined)).toBe(Infinity);
  });

  it("lowers a budget that would leave none", () => {
    expect(limitOf(model, 32_000, undefined).budgetTokens).toBe(7000);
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
    expect(limitInHeaders({ "x-ratelimit-limit-tokens-minute": "30000" })).toBe(30_000);
    expect(limitInHeaders({ "x-ratelimit-limit-tokens": "0" })).toBeUndefined();
    expect(
      limitInRefusal(
        "Request too large for model `m` on tokens per minute (TPM): Limit 6000, Requested 9000",
      ),
    ).toBe(6000);
    expect(
      limitInRefusal("Rate limit reached on tokens per day (TPD): Limit 200000"),
    ).toBeUndefined();
  });
});
