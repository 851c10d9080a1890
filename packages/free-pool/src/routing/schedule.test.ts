import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { newPool } from "../settings.ts";
import { choose, isRoundRobin } from "./schedule.ts";

const WAIT = { kind: "wait", untilMs: 1, cause: "resting" };

function poolOf(weights, rest = {}) {
  const members = weights.map((weight, at) => ({
    model: `p/${"abcdefgh"[at]}`,
    weight,
    thinking: "default",
  }));
  return { ...newPool(), schedule: "round-robin", members, ...rest };
}

/** One letter for each request; `down` lists, for each, the members that are not ready. */
function play(pool, down, cursor) {
  let letters = "";
  for (const resting of down) {
    const choice = choose(pool, cursor, ({ model }) =>
      resting.includes(model[2]) ? WAIT : { kind: "ready" },
    );
    cursor = choice.cursor ?? cursor;
    letters +=
      choice.kind === "send" ? choice.member.model[2] : { wait: "_", paused: "." }[choice.kind];
  }
  return { letters, cursor };
}

const allUp = (requests) => Array(requests).fill("");
const weightLists = fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 2, maxLength: 6 });
const outages = fc.array(fc.subarray([..."abcdef"]), { maxLength: 60 });

describe("priority", () => {
  it("returns to the first member as soon as it recovers", () => {
    const pool = poolOf([5, 5, 5], { schedule: "priority" });
    expect(play(pool, ["", "a", "ab", "abc", "b"]).letters).toBe("abc_a");
  });

  it("is what auto means, except for a pool of Kilo alone", () => {
    const of = (...models) => ({ ...newPool(), members: models.map((model) => ({ model })) });
    expect(isRoundRobin(of("free-kilo/a", "free-kilo/b"))).toBe(true);
    expect(isRoundRobin(of("free-kilo/a", "free-ovh/b"))).toBe(false);
  });
});

describe("round robin", () => {
  it("gives each member its weight in a row, for exactly its passes", () => {
    fc.assert(
      fc.property(weightLists, fc.integer({ min: 1, max: 4 }), (weights, cycles) => {
        const passes = weights
          .map((weight, at) => "abcdef"[at].repeat(weight))
          .join("")
          .repeat(cycles);
        expect(play(poolOf(weights, { cycles }), allUp(passes.length + 2)).letters).toBe(
          `${passes}..`,
        );
      }),
    );
  });

  it("ends the visit of a member that stops being ready, and counts it toward the pass", () => {
    expect(play(poolOf([3, 1, 1], { cycles: 2 }), ["", "a", "c", "", "", "b", ""]).letters).toBe(
      "abaaac.",
    );
  });

  it("uses no pass while nobody is ready", () => {
    expect(play(poolOf([1, 1], { cycles: 1 }), ["ab", "ab", "", "ab", "", ""]).letters).toBe(
      "__a_b.",
    );
  });

  it("never pauses a continuous pool, and sends whenever anyone is ready", () => {
    fc.assert(
      fc.property(weightLists, outages, (weights, down) => {
        const names = [..."abcdef".slice(0, weights.length)];
        for (const [at, letter] of [...play(poolOf(weights), down).letters].entries()) {
          const ready = names.filter((name) => !down[at].includes(name));
          expect(ready.length > 0 ? ready : ["_"]).toContain(letter);
        }
      }),
    );
  });

  it("never gives a member more than its weight times the passes, and stays paused", () => {
    fc.assert(
      fc.property(weightLists, fc.integer({ min: 1, max: 3 }), outages, (weights, cycles, down) => {
        const { letters } = play(poolOf(weights, { cycles }), down);
        expect(letters).toMatch(/^[^.]*\.*$/);
        for (const [at, weight] of weights.entries()) {
          expect(letters.split("abcdef"[at]).length - 1).toBeLessThanOrEqual(weight * cycles);
        }
      }),
    );
  });

  it("keeps its place when the pool is edited", () => {
    const { cursor } = play(poolOf([1, 4, 1]), allUp(3));
    expect(play(poolOf([1, 3, 1, 1]), allUp(3), cursor).letters).toBe("bcd");
    expect(play(poolOf([1, 2, 1]), allUp(2), cursor).letters).toBe("ca");
  });

  it("has no member for a request that none can serve", () => {
    const choice = choose(poolOf([1, 1], { cycles: 1 }), undefined, () => ({
      kind: "skip",
      cause: "small",
    }));
    expect(choice).toMatchObject({ kind: "none", skipped: [{ model: "p/a" }, { model: "p/b" }] });
  });
});
