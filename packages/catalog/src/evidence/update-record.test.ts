import { describe, expect, it } from "vitest";
import {
  DAY,
  kiloRecord,
  kiloRow,
  listed,
  MINUTE,
  NOW,
  ovhEntry,
  ovhRow,
  PAID,
  readKilo,
  readOvh,
} from "../../test/fixtures.ts";
import { stateOf } from "../listing.ts";
import { describeChange } from "./describe.ts";
import { MAX_CHANGES, MAX_MISSING, updateRecord } from "./update-record.ts";

const LATER = NOW + 10 * MINUTE;
const DOWN = { kind: "down", atMs: LATER, why: "HTTP 429" };
const states = ({ models, judgedAtMs }) =>
  Object.fromEntries(models.map((model) => [model.id, stateOf(model, judgedAtMs)]));
const changes = ({ history }) => history.map((it) => `${it.id}: ${describeChange(it)}`);

describe("a refresh that fails", () => {
  it("keeps the last evidence, however old, and marks the source", () => {
    const next = updateRecord(
      kiloRecord([kiloRow("a")]),
      { list: DOWN },
      readKilo,
      NOW + 900 * DAY,
    );
    expect(states(next)).toEqual({ a: "free" });
    expect(next.sources.list).toMatchObject({ readAtMs: NOW, failure: { why: "HTTP 429" } });
    expect(next.history).toEqual([]);
  });

  it("acts on the source that answered, with the other's last rows", () => {
    const both = {
      list: listed([ovhRow("a"), ovhRow("b")]),
      catalog: listed([ovhEntry("a"), ovhEntry("b")]),
    };
    const first = updateRecord(undefined, both, readOvh, NOW);
    const shorter = { list: listed([ovhRow("a")], LATER), catalog: DOWN };
    expect(states(updateRecord(first, shorter, readOvh, LATER))).toEqual({
      a: "free",
      b: "missing",
    });
    const ended = listed([ovhEntry("a", { end: "01/01/2027" }), ovhEntry("b")], LATER);
    const next = updateRecord(first, { list: DOWN, catalog: ended }, readOvh, LATER);
    expect(states(next)).toEqual({ a: "retired", b: "free" });
  });
});

describe("fresh evidence", () => {
  it("takes effect at once, and is written in the history", () => {
    const first = kiloRecord([kiloRow("a"), kiloRow("b", PAID), kiloRow("c"), kiloRow("d")]);
    const ending = kiloRow("d", { expiration_date: "2027-04-01" });
    const next = kiloRecord([kiloRow("a", PAID), kiloRow("b"), ending, kiloRow("e")], first, LATER);
    expect(first.history).toEqual([]);
    expect(changes(next)).toEqual([
      "a: free → paid",
      "a: price $0/$0 → $3/$15",
      "b: paid → free",
      "b: price $3/$15 → $0/$0",
      "d: free → deprecated",
      "e: listed as free",
      "c: free → missing",
    ]);
  });

  it("records a retirement that only time has brought", () => {
    const rows = [kiloRow("a", { expiration_date: "2027-03-02" })];
    expect(changes(kiloRecord(rows, kiloRecord(rows), NOW + DAY))).toEqual([
      "a: deprecated → retired",
    ]);
  });

  it("brings back a model that was missing", () => {
    const gone = kiloRecord([kiloRow("b")], kiloRecord([kiloRow("a")]), LATER);
    expect(states(kiloRecord([kiloRow("a")], gone, LATER + 1)).a).toBe("free");
  });

  it("is not undone by an older snapshot", () => {
    const older = { list: listed([kiloRow("a")], NOW - MINUTE) };
    expect(states(updateRecord(kiloRecord([kiloRow("a", PAID)]), older, readKilo, LATER)).a).toBe(
      "paid",
    );
  });

  it("is taken after the clock has been set back", () => {
    const next = kiloRecord([kiloRow("a", PAID)], kiloRecord([kiloRow("a")]), NOW - DAY);
    expect(states(next).a).toBe("paid");
  });
});

describe("what is kept", () => {
  it("is bounded, and a flood of paid changes does not push out a free one", () => {
    let record = kiloRecord([kiloRow("b")], kiloRecord([kiloRow("a")]));
    for (let round = 1; round <= 3; round++) {
      const flood = Array.from({ length: 700 }, (_, at) => kiloRow(`p${round}-${at}`, PAID));
      record = kiloRecord([kiloRow("b"), ...flood], record, NOW + round);
    }
    expect(record.history).toHaveLength(MAX_CHANGES);
    expect(record.models).toHaveLength(701 + MAX_MISSING);
    expect(changes(record)).toContain("a: free → missing");
  });

  it("no longer includes a model that has been missing for 90 days", () => {
    const gone = kiloRecord([kiloRow("b")], kiloRecord([kiloRow("a")]));
    expect(states(kiloRecord([kiloRow("b")], gone, NOW + 90 * DAY))).toEqual({ b: "free" });
  });
});
