import { DAY_MS, MINUTE_MS } from "@pi-thrift/core";
import { describe, expect, it } from "vitest";
import { headerWaits, readLimits } from "./headers.ts";
import { nextMidnight } from "./reset-times.ts";

const NOW = Date.UTC(2026, 10, 23, 12);

function family(suffix, limit, remaining, reset) {
  const values = Object.entries({ limit, remaining, reset }).filter(
    ([, value]) => value !== undefined,
  );
  return Object.fromEntries(
    values.map(([field, value]) => [`x-ratelimit-${field}${suffix}`, String(value)]),
  );
}

describe("limits in headers", () => {
  it("tells a day's requests from a minute's by the pace of the refill", () => {
    const [groq] = readLimits(family("-requests", 14_400, 14_370, "2m59.56s"), NOW);
    const [openAi] = readLimits(family("-requests", 500, 499, "120ms"), NOW);
    expect(groq).toMatchObject({ unit: "requests", windowMs: DAY_MS, used: 30, refills: true });
    expect(openAi).toMatchObject({ windowMs: MINUTE_MS, used: 1 });
  });

  it("reads named windows, with fractional resets or none", () => {
    const headers = {
      ...family("-requests-day", 100, 40, 33_011.38),
      ...family("-tokens-minute", 900, 0),
    };
    expect(readLimits(headers, NOW)).toMatchObject([
      { unit: "requests", windowMs: DAY_MS, used: 60, refills: true },
      { unit: "tokens", windowMs: MINUTE_MS, used: 900, resetAtMs: NOW + MINUTE_MS },
    ]);
  });

  it("joins OVHcloud's two descriptions of one limit", () => {
    const bare = { "ratelimit-limit": "2", "ratelimit-remaining": "1", "ratelimit-reset": "12" };
    expect(readLimits({ ...bare, ...family("-minute", 2, 1) }, NOW)).toEqual([
      {
        unit: "requests",
        windowMs: MINUTE_MS,
        limit: 2,
        used: 1,
        refills: false,
        resetAtMs: NOW + 12_000,
      },
    ]);
  });

  it("does not take a minute's limit for an hour's when our clock is behind", () => {
    const spent = family("", 20, 0, NOW + 58_000);
    const dated = { ...spent, date: new Date(NOW).toUTCString() };
    expect(readLimits(spent, NOW - 4000)[0].windowMs).toBe(MINUTE_MS);
    expect(readLimits(dated, NOW - 600_000)[0].windowMs).toBe(MINUTE_MS);
    expect(headerWaits(dated, NOW - 600_000)).toContain(58_000);
  });

  it("ends a yearly limit on 1 January", () => {
    expect(readLimits(family("-year", 1, 0), NOW)[0].resetAtMs).toBe(Date.UTC(2027, 0));
  });

  it("passes over values that are not counts", () => {
    expect(
      readLimits({ ...family("-tokens", "many", 1), ...family("-minute", -1, -1) }, NOW),
    ).toEqual([]);
  });
});

it("finds midnight on a day when the clocks change", () => {
  expect(nextMidnight(Date.UTC(2027, 2, 14, 8, 30), "America/Los_Angeles")).toBe(
    Date.UTC(2027, 2, 15, 7),
  );
});
