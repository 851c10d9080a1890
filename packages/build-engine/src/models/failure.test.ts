import { withPoolError } from "@pi-thrift/core";
import { expect, it } from "vitest";
import { failureOf, retryAt, SILENCE } from "./failure.ts";

const failed = (errorMessage) => ({ stopReason: "error", errorMessage, content: [], usage: {} });
const NOON = Date.parse("2027-01-04T12:00:00Z");

it.each([
  ["503 The server is overloaded", "wait"],
  ["Connection error.", "wait"],
  ["429 You exceeded your current quota", "wait"],
  ["You have hit your ChatGPT usage limit (plus plan). Try again in ~90 min.", "wait"],
  ["429 You exceeded your current quota: insufficient_quota", "stop"],
  ["429 Quota exceeded for metric: requests, limit: 0", "stop"],
  ["400 timeout is not a valid parameter", "stop"],
  ["401 Incorrect API key provided", "stop"],
  ["Cannot read properties of undefined", "stop"],
  ['400 {"code":"tool_use_failed","message":"Failed to call a function"}', "retry"],
  ["413 Request too large, rate_limit_exceeded", "shrink"],
  ["400 This model's maximum context length is 8192 tokens", "shrink"],
])("answers %s with %s", (message, action) => {
  expect(failureOf(failed(message)).action).toBe(action);
});

it("blames a service for an error that it cannot explain only if the service was reached", () => {
  expect(failureOf(failed("CUDA kernel crashed"), { status: 200 }).action).toBe("wait");
});

it.each([
  ["400", { ending: "outage" }, "wait"],
  ["503", { ending: "broken" }, "stop"],
  ["No member can serve this request", { ending: "unservable" }, "stop"],
  ["No member can serve this request", { ending: "unservable", tooLarge: true }, "shrink"],
  ["A member found the request invalid.", { ending: "invalid" }, "stop"],
  ["a/b: 503 The server is overloaded", { ending: "invalid" }, "wait"],
])("believes a pool over the words of its error: %s, %o", (message, error, action) => {
  expect(failureOf(withPoolError(failed(message), error)).action).toBe(action);
});

it("waits for a pool's moment exactly, and with none stated never as long as five minutes", () => {
  expect(retryAt({ ...SILENCE, readyAtMs: 9_000_000 }, 0, 100)).toBe(9_000_000);
  expect([0, 1, 2, 9, 5000].map((repeats) => retryAt(SILENCE, repeats, 0))).toEqual([
    1000, 2000, 4000, 270_000, 270_000,
  ]);
});

it.each([
  ["429 Slow down", { "retry-after": "600" }, 600_000],
  ["429 Slow down", { "retry-after": "0" }, 1000],
  ["429 Rate limit reached. Try again in 45s", {}, 45_000],
  ["429 Rate limit exceeded: free-models-per-day", {}, 12 * 3_600_000],
])("after %s with %o, waits %i ms", (message, headers, waitMs) => {
  expect(retryAt(failureOf(failed(message), { status: 429, headers }), 0, NOON)).toBe(
    NOON + waitMs,
  );
});
