import { describe, expect, it } from "vitest";
import { statusLine } from "./footer.ts";

describe("the footer's counts", () => {
  it.each([
    [13, 9, 80, "free Kilo 13 · OVH 9"],
    [13, 9, 50, "free K13 O9"],
    [13, 10, 80, "free Kilo 13 OVH 10"],
    [5000, 5000, 50, "K5000 O5000"],
  ])("of %i and %i fit their share of %i columns", (kilo, ovh, columns, line) => {
    expect(statusLine(Object.entries({ Kilo: kilo, OVH: ovh }), columns)).toBe(line);
  });
});
