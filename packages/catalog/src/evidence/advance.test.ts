import { describe, expect, it } from "vitest";
import {
  DAY,
  kiloDossier,
  kiloRow,
  listed,
  MINUTE,
  NOW,
  ovhEntry,
  ovhRow,
  PAID,
} from "../../test/fixtures.ts";
import { stateOf } from "../listing.ts";
import { kilo } from "../services/kilo.ts";
import { ovh } from "../services/ovh.ts";
import { advance, MAX_CHANGES, MAX_MISSING } from "./advance.ts";
import { describeChange } from "./words.ts";

const LATER = NOW + 10 * MINUTE;
const DOWN = { kind: "down", atMs: LATER, why: "HTTP 429" };
const states = ({ models, judgedAtMs }) =>
  Object.fromEntries(models.map((model) => [model.id, stateOf(model, judgedAtMs)]));
const changes = ({ history }) => history.map((it) => `${it.id}: ${describeChange(it)}`);

describe("a refresh that fails", () => {
  it("keeps the last evidence, however old, and marks the source", () => {
    const next = advance(kiloDossier([kiloRow("a")]), { list: DOWN }, kilo, NOW + 900 * DAY);
    expect(states(next)).toEqual({ a: "free" });
    expect(next.sources.list).toMatchObject({ readAtMs: NOW, failure: { why: "HTTP 429" } });
    expect(next.history).toEqual([]);
  });

  it("acts on the source that answered, with the other's last rows", () => {
    const both = {
      list: listed([ovhRow("a"), ovhRow("b")]),
      catalog: listed([ovhEntry("a"), ovhEntry("b")]),
    };
    const first = advance(undefined, both, ovh, NOW);
    const shorter = { list: listed([ovhRow("a")], LATER), catalog: DOWN };
    expect(states(advance(first, shorter, ovh, LATER))).toEqual({ a: "free", b: "missing" });
    const ended = listed([ovhEntry("a", { end: "01/01/2027" }), ovhEntry("b")], LATER);
    const next = advance(first, { list: DOWN, catalog: ended }, ovh, LATER);
    expect(states(next)).toEqual({ a: "retired", b: "free" });
  });
});

describe("fresh evidence", () => {
  it("takes effect at once, and is written in the history", () => {
    const first = kiloDossier([kiloRow("a"), kiloRow("b", PAID), kiloRow("c"), kiloRow("d")]);
    const ending = kiloRow("d", { expiration_date: "2027-04-01" });
    const next = kiloDossier(
      [kiloRow("a", PAID), kiloRow("b"), ending, kiloRow("e")],
      first,
      LATER,
    );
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
    expect(changes(kiloDossier(rows, kiloDossier(rows), NOW + DAY))).toEqual([
      "a: deprecated → retired",
    ]);
  });

  it("brings back a model that was missing", () => {
    const gone = kiloDossier([kiloRow("b")], kiloDossier([kiloRow("a")]), LATER);
    expect(states(kiloDossier([kiloRow("a")], gone, LATER + 1)).a).toBe("free");
  });

  it("is not undone by an older snapshot", () => {
    const older = { list: listed([kiloRow("a")], NOW - MINUTE) };
    expect(states(advance(kiloDossier([kiloRow("a", PAID)]), older, kilo, LATER)).a).toBe("paid");
  });

  it("is taken after the clock has been set back", () => {
    const next = kiloDossier([kiloRow("a", PAID)], kiloDossier([kiloRow("a")]), NOW - DAY);
    expect(states(next).a).toBe("paid");
  });
});

describe("what is kept", () => {
  it("is bounded, and a flood of paid changes does not push out a free one", () => {
    let dossier = kiloDossier([kiloRow("b")], kiloDossier([kiloRow("a")]));
    for (let round = 1; round <= 3; round++) {
      const flood = Array.from({ length: 700 }, (_, at) => kiloRow(`p${round}-${at}`, PAID));
      dossier = kiloDossier([kiloRow("b"), ...flood], dossier, NOW + round);
    }
    expect(dossier.history).toHaveLength(MAX_CHANGES);
    expect(dossier.models).toHaveLength(701 + MAX_MISSING);
    expect(changes(dossier)).toContain("a: free → missing");
  });

  it("no longer includes a model that has been missing for 90 days", () => {
    const gone = kiloDossier([kiloRow("b")], kiloDossier([kiloRow("a")]));
    expect(states(kiloDossier([kiloRow("b")], gone, NOW + 90 * DAY))).toEqual({ b: "free" });
  });
});
