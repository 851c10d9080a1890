import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { assessUsage } from "./assess.ts";

const NOW = Date.UTC(2027, 0, 2, 12);
const [MINUTE, HOUR] = [60_000, 3_600_000];

function window(usedPercent, resetAtMs = NOW + HOUR, label = "weekly") {
  return { label, scope: "shared", usedPercent, resetAtMs };
}

function status(windows, { readAt = NOW, threshold = 95, ...binding } = {}) {
  return assessUsage({ windows, ...binding }, readAt, threshold, NOW);
}

describe("a rung's status", () => {
  it.each([
    ["just under the threshold", window(94.99), "available"],
    ["at the threshold", window(95), "exhausted"],
    ["past its limit", window(112), "exhausted"],
    ["not started", window(0, null), "available"],
    ["used but with no reset", window(1, null), "unknown"],
    ["with no figure", window(null), "unknown"],
    ["due to reset this instant", window(10, NOW), "unknown"],
    ["unused but due to reset", window(0, NOW - 1), "unknown"],
    ["spent but due to reset", window(100, NOW - 1), "unknown"],
    ["whose reset is in the wrong unit", window(10, (NOW + HOUR) * 1000), "unknown"],
  ])("with a window %s", (_name, tested, state) => {
    expect(status([window(5, NOW + HOUR, "5-hour"), tested]).state).toBe(state);
  });

  it("follows the user's threshold", () => {
    expect(status([window(60)], { threshold: 60 }).state).toBe("exhausted");
    expect(status([window(99)], { threshold: 100 }).state).toBe("available");
  });

  it("names the spent window that resets last, and the fullest", () => {
    const windows = [window(100, NOW + HOUR, "5-hour"), window(96, NOW + 50 * HOUR)];

    expect(status(windows)).toMatchObject({
      reason: "weekly window 96% used",
      resetAt: NOW + 50 * HOUR,
      blockingQuota: { scope: "shared", label: "weekly" },
      tightest: { label: "5-hour", used: 100 },
    });
  });

  it("is exhausted, not unknown, when one window is spent and another is missing", () => {
    expect(status([window(null, null, "5-hour"), window(99)]).state).toBe("exhausted");
  });

  it("is exhausted under the threshold when the service blocks it", () => {
    expect(status([window(3)], { blocked: "no credits" })).toMatchObject({
      state: "exhausted",
      reason: "no credits",
    });
  });

  it("binds both reports of one window, and shows the fuller", () => {
    const { state, windows } = status([window(96), window(20)]);

    expect({ state, used: windows.map(({ used }) => used) }).toEqual({
      state: "exhausted",
      used: [96],
    });
  });

  it.each([
    [NOW - 10 * MINUTE, "available", undefined],
    [NOW - 11 * MINUTE, "unknown", "the reading is 11m old"],
    [NOW + HOUR, "unknown", "the reading is dated in the future"],
  ])("for a reading taken at %i is %s", (readAt, state, reason) => {
    const found = status([window(1)], { readAt });

    expect([found.state, found.reason]).toEqual([state, reason]);
  });

  it("is available exactly when every window is unstarted, or under with its reset ahead", () => {
    const used = fc.constantFrom(null, 0, 0.5, 50, 94.9, 95, 140);
    const reset = fc.constantFrom(null, NOW - HOUR, NOW + HOUR, NOW + 2 * HOUR, NOW + 99 * HOUR);
    const windows = fc.array(fc.tuple(used, reset, fc.constantFrom("a", "b")), { maxLength: 3 });
    fc.assert(
      fc.property(windows, (all) => {
        const fine = all.every(([u, r]) =>
          r === null ? u === 0 : u !== null && u < 95 && r > NOW,
        );
        expect(status(all.map((each) => window(...each))).state === "available").toBe(fine);
      }),
      { numRuns: 500 },
    );
  });
});
