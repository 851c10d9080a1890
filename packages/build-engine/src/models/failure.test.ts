import { withPoolEnding } from "@pi-thrift/core/pool-ending";
import { expect, it } from "vitest";
import { failureOf, retryAt } from "./failure.ts";

const failed = (errorMessage) => ({ stopReason: "error", errorMessage, content: [], usage: {} });

it.each([
  ["503 The server is overloaded", "down"],
  ["Connection error.", "down"],
  ["429 You exceeded your current quota: insufficient_quota", "down"],
  ["400 timeout is not a valid parameter", "invalid"],
  ["401 Incorrect API key provided", "invalid"],
  ["413 Request too large, rate_limit_exceeded", "too-large"],
  ["400 This model's maximum context length is 8192 tokens", "too-large"],
])("takes %s as %s", (message, failure) => {
  expect(failureOf(failed(message))).toBe(failure);
});

it("believes a pool over the words of its error", () => {
  expect(failureOf(withPoolEnding(failed("400"), "outage"))).toBe("down");
  expect(failureOf(withPoolEnding(failed("503"), "broken"))).toBe("invalid");
});

it("waits for a stated moment exactly, and otherwise never as long as five minutes", () => {
  expect(retryAt(9_000_000, 1, 100)).toBe(9_000_000);
  expect([1, 2, 3, 9, 5000].map((failures) => retryAt(undefined, failures, 0))).toEqual([
    1000, 2000, 4000, 240_000, 240_000,
  ]);
});
