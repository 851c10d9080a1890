import { describe, expect, it } from "vitest";
import { emptyLedger } from "../ledger/schema.ts";
import { inputBudget, replyTokens } from "./budget.ts";
import { calibrate, tokenRatio } from "./calibration.ts";
import { cautiousBytes, cautiousTokens, inputTokensOf, roughTokens } from "./estimate.ts";

/** After requests that were each [as we counted, as the service did]. */
function ratioAfter(requests, counter = "o200k", asked = counter) {
  const ledger = emptyLedger();
  for (const [countedTokens, realTokens] of requests) {
    calibrate(ledger, { model: "a/b", counter, countedTokens, realTokens }, 0);
  }
  return tokenRatio(ledger, "a/b", asked);
}

describe("a model's ratio", () => {
  const real = (...counts) => counts.map((count) => [1000, count]);

  it("is cautious before the first reading, and then the highest recent one", () => {
    expect(ratioAfter([])).toBeGreaterThan(1.39);
    expect(ratioAfter(real(1100, 1050))).toBeCloseTo(1.11, 2);
  });

  it("forgets an old high reading", () => {
    expect(ratioAfter(real(2000, ...Array(12).fill(1000)))).toBeCloseTo(1.01);
  });

  it.each([
    [5000, 0],
    [5000, 12],
    [5000, 900_000],
    [5000, Number.NaN],
    [30, 60],
  ])("ignores %d tokens reported as %d", (...absurd) => {
    expect(ratioAfter([absurd])).toBe(ratioAfter([]));
    expect(ratioAfter([...real(1200), absurd])).toBe(ratioAfter(real(1200)));
  });

  it("falls under 1 only for a rough count, and is kept apart for each way of counting", () => {
    expect(ratioAfter(real(800))).toBeCloseTo(1.01);
    expect(ratioAfter(real(800), "rough")).toBeCloseTo(0.84);
    expect(ratioAfter(real(800), "rough", "o200k")).toBe(ratioAfter([]));
  });
});

describe("an estimate", () => {
  it("goes by bytes", () => {
    expect([roughTokens("abcd"), roughTokens("漢字漢字"), roughTokens(undefined)]).toEqual([
      1, 3, 0,
    ]);
  });

  it("keeps text of `cautiousBytes` within its tokens", () => {
    for (let tokens = 0; tokens < 3000; tokens += 0.5) {
      expect(cautiousTokens("x".repeat(cautiousBytes(tokens)))).toBeLessThanOrEqual(tokens);
    }
  });

  it("counts cached tokens", () => {
    expect(inputTokensOf({ input: 100, cacheRead: 4000, cacheWrite: 50, output: 7 })).toBe(4150);
  });
});

it("keeps an eighth for the reply, within bounds", () => {
  expect([2000, 8000, 1e6].map((total) => replyTokens(total))).toEqual([512, 1000, 8192]);
  expect(replyTokens(1e6, 300)).toBe(300);
});

it("gives the input what the reply and Pi leave of a window, and at least a third", () => {
  const budgets = [16_384, 4500, 0].map((contextWindow) =>
    inputBudget({ contextWindow, maxTokens: 9000 }),
  );
  expect(budgets).toEqual([10_240, 1500, Infinity]);
});
