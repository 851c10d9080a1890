import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { KILO, kiloRecord, kiloRow, MINUTE, NOW, OVH } from "../../test/fixtures.ts";
import { ServiceRecord } from "../evidence/service-record.ts";
import { openSnapshot, resultsIn, SnapshotEntry, writeSnapshot } from "./snapshot.ts";

const TEXT = writeSnapshot({ "free-kilo": kiloRecord([kiloRow("a")]) }, NOW);
const open = (text, now = NOW) => openSnapshot(text, SnapshotEntry, now);

describe("a snapshot", () => {
  it("gives Pi raw rows, and none of the publisher's verdicts", () => {
    expect(open(TEXT)).toEqual({
      "free-kilo": { sources: { list: { rows: [kiloRow("a")], readAtMs: NOW } } },
    });
  });

  it.each([
    ["cut short", TEXT.slice(0, 50), "not JSON"],
    ["of a later version", TEXT.replace('"version":1', '"version":2'), '"version"'],
    ["altered", TEXT.replace("128000", "128001"), "digest"],
    ["redated", TEXT.replace(String(NOW), String(NOW - 1)), "digest"],
    ["from the future", writeSnapshot({}, NOW + 6 * MINUTE), "future"],
    ["of another shape", writeSnapshot({ "free-kilo": { sources: 3 } }, NOW), "sources"],
  ])("is refused when %s", (_what, text, why) => {
    expect(() => open(text)).toThrow(why);
  });

  it("stands for a service only while its sources are at most 45 minutes old", () => {
    expect(resultsIn(open(TEXT), KILO, NOW + 45 * MINUTE).list.viaSnapshot).toBe(true);
    expect(resultsIn(open(TEXT), KILO, NOW + 45 * MINUTE + 1)).toBeUndefined();
    expect(resultsIn(open(TEXT), KILO, NOW - 6 * MINUTE)).toBeUndefined();
    expect(resultsIn(open(TEXT), OVH, NOW)).toBeUndefined();
  });

  it("of version 1 still opens, whole", () => {
    const text = readFileSync(new URL("../../samples/v1/latest.json", import.meta.url), "utf8");
    expect(openSnapshot(text, ServiceRecord, NOW)).toEqual(JSON.parse(text).services);
  });
});
