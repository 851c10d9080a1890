import { expect, it } from "vitest";
import { formatBar, formatCount, formatDuration, formatMoment } from "./format.ts";

it("shows a duration in its two largest units", () => {
  const shown = [-5, 1, 578_016, 3_600_000, 3_307_535_000].map(formatDuration);
  expect(shown).toEqual(["0s", "1s", "9m 39s", "1h", "38d 6h"]);
});

it("adds the date to a time that is not today", () => {
  const now = Date.UTC(2027, 0, 2, 12);
  expect(formatMoment(Date.UTC(2027, 0, 2, 14, 5), now)).toBe("14:05");
  expect(formatMoment(Date.UTC(2027, 1, 1, 0, 0), now)).toBe("2027-02-01 00:00");
});

it("shortens counts", () => {
  const shown = [950, 7200, 131_072, 999_900, 1_048_576].map(formatCount);
  expect(shown).toEqual(["950", "7.2K", "131K", "1M", "1M"]);
});

it("keeps a gauge at its width", () => {
  const bars = [-1, 0.5, 7, Number.NaN].map((fraction) => formatBar(fraction, 4));
  expect(bars).toEqual(["░░░░", "██░░", "████", "░░░░"]);
});
