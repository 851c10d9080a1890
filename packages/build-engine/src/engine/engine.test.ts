import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { apply } from "./apply.ts";
import { next } from "./next.ts";
import { open } from "./state.ts";

const OPENING = { type: "requested", id: "b1", request: "Do it", folder: "" };
const step = (title) => ({ title, detail: "", serves: ["R1"], check: "It works" });
const planWith = (gates) => ({
  title: "It",
  requirements: [{ id: "R1", text: "Do it" }],
  phases: [
    { title: "One", steps: [step("a"), step("b")] },
    { title: "Two", steps: [step("c")] },
  ],
  gates,
  assumptions: [],
  manual: [],
});
const result = (command, status) => ({ command, status, exitCode: 0, output: "" });
const verdict = (met) => ({ requirements: [{ text: "Do it", met, evidence: "" }] });

/** The event that answers what is due. `world` says how the gates and the judge behave. */
function answer(build, world = {}) {
  const {
    gates = ["t"],
    baseline = "green",
    gate = "green",
    grade = "A",
    gaps = [],
    met = true,
  } = world;
  const action = next(build);
  const ran = (status) => ({
    type: "gates-ran",
    head: build.head,
    results: build.approval.gates.map((command) => result(command, status)),
  });
  const judged = (value) => (world.mute ? { unjudged: "It is away." } : value);
  const events = {
    plan: () => ({ type: "planned", plan: planWith(gates), nonce: `n${build.revisions.length}` }),
    "grade-plan": () => ({ type: "plan-graded", review: judged({ grade, findings: gaps }) }),
    approve: () => ({
      type: "approved",
      nonce: action.revision.nonce,
      by: "user",
      branch: "build/it",
      origin: "main",
      base: "0",
      gates: world.withheld ? [] : action.revision.plan.gates,
    }),
    branch: () => ({ type: "branched", head: "0", ignored: [] }),
    baseline: () => ran(baseline),
    work: () => ({ type: "reported", notes: "" }),
    commit: () => ({ type: "committed", head: `${build.head}+` }),
    gates: () => ran(gate),
    "grade-phase": () => ({ type: "phase-graded", review: judged({ grade, findings: ["x"] }) }),
    "list-criteria": () => ({ type: "criteria-listed", criteria: judged({ texts: ["Do it"] }) }),
    "grade-result": () => ({ type: "result-graded", verdict: judged(verdict(met)) }),
    end: () => ({ type: "resumed" }),
  };
  return events[action.kind]();
}

function play(world, until = "end", from = open(OPENING)) {
  const kinds = [];
  let build = from;
  while (![until, "end"].includes(next(build).kind)) {
    kinds.push(next(build).kind);
    build = apply(build, answer(build, typeof world === "function" ? world(build) : world));
  }
  return {
    build,
    ending: next(build),
    count: (kind) => kinds.filter((each) => each === kind).length,
  };
}

describe("a build's outcome", () => {
  it.each([
    ["all is well", {}, "passed"],
    ["a red baseline is mended", { baseline: "red" }, "passed"],
    ["there are no gates", { gates: [] }, "unverified"],
    ["no one approved the gates", { withheld: true }, "unverified"],
    ["a gate never could run", { baseline: "unavailable", gate: "unavailable" }, "unverified"],
    ["the judge is away", { mute: true }, "unverified"],
    ["the work stops a gate from running", { gate: "unavailable" }, "failed"],
    ["a gate goes red, whatever the judge says", { gate: "red" }, "failed"],
    ["a gate hangs", { gate: "hung" }, "failed"],
    [
      "a gate stays red and the judge is away",
      { baseline: "red", gate: "red", mute: true },
      "failed",
    ],
    ["a D stays", { grade: "D" }, "failed"],
    ["a requirement stays unmet", { met: false }, "failed"],
  ])("when %s", (_, world, outcome) => {
    expect(play(world).ending.outcome).toBe(outcome);
  });

  it("builds every phase past a gate that was already red, and says that it was", () => {
    const { ending, build } = play({ baseline: "red", gate: "red" });
    expect(build.progress.grades).toHaveLength(2);
    expect(ending.reasons).toEqual(["The gate t was red before the build, and still is."]);
  });
});

describe("the engine", () => {
  it("plans again once for a gap, and once more after the user's change", () => {
    const first = play({ gaps: ["x"] }, "approve");
    expect(first.count("plan")).toBe(2);
    const changed = apply(first.build, { type: "said", text: "Not so" });
    expect(play({ gaps: ["x"] }, "approve", changed).count("plan")).toBe(2);
  });

  it("does not take the approval of an earlier revision", () => {
    const { build } = play({}, "approve");
    const later = play({}, "approve", apply(build, { type: "said", text: "Not so" })).build;
    expect(apply(later, answer(build))).toBe(later);
  });

  it("checks each of two fix rounds again, and then gives up", () => {
    const { count } = play({ grade: "F" });
    expect([count("work"), count("gates"), count("grade-phase")]).toEqual([4, 3, 3]);
  });

  it("lists the requirements again when the user adds one during the verdict", () => {
    const { build } = play({}, "grade-result");
    const told = apply(build, { type: "said", text: "And this" });
    expect(next(apply(told, answer(build))).kind).toBe("list-criteria");
  });

  it("takes a passed build back to its last step on an undo", () => {
    const undone = apply(play({}).build, { type: "undone", head: "u" });
    expect(next(undone).outcome).toBe("blocked");
    expect(next(apply(undone, { type: "resumed" }))).toMatchObject({
      kind: "work",
      task: { title: "c" },
    });
  });
});

describe("any sequence of events", () => {
  const mostly = (usual, ...others) =>
    fc.oneof({ weight: 8, arbitrary: fc.constant(usual) }, fc.constantFrom(...others));
  const world = fc.record({
    gates: mostly(["t"], [], ["t", "u"]),
    baseline: mostly("green", "red", "unavailable"),
    gate: mostly("green", "red", "hung", "unavailable"),
    grade: mostly("A", "C", "D", "F"),
    gaps: mostly([], ["x"]),
    met: mostly(true, false),
    mute: mostly(false, true),
    withheld: mostly(false, true),
  });
  // Events from another build, which arrive whether or not they are due.
  const strays = [];
  play((build) => {
    strays.push(answer(build));
    return {};
  });
  const stray = fc.constantFrom(
    ...strays,
    { type: "said", text: "Also" },
    { type: "stopped", reason: "Paused." },
    { type: "resumed", head: "theirs" },
    { type: "undone", head: "undo" },
    { type: "commit-refused", output: "no" },
    { type: "used", model: "a/b", input: 1, output: 1 },
    { type: "cancelled" },
  );
  const moves = fc.array(fc.oneof({ weight: 4, arbitrary: world }, stray), {
    minLength: 20,
    maxLength: 90,
    size: "max",
  });

  function forEveryState(check) {
    const property = fc.property(moves, (list) => {
      const taken = [];
      let build = open(OPENING);
      for (const move of list) {
        const event = move.type ? move : answer(build, move);
        const after = apply(build, event);
        if (after !== build) taken.push(event);
        build = after;
        check(build, taken);
      }
    });
    fc.assert(property, { seed: 7, numRuns: 200 });
  }

  it("builds nothing without an approval of the latest plan", () => {
    forEveryState((build, taken) => {
      if (["plan", "grade-plan", "approve", "end"].includes(next(build).kind) && !build.start)
        return;
      const last = (type) => taken.findLast((event) => event.type === type);
      expect(last("approved")?.nonce).toBe(last("planned").nonce);
    });
  });

  it("passes only on green gates and a met verdict that both follow the last change", () => {
    let passes = 0;
    forEveryState((build, taken) => {
      if (next(build).outcome !== "passed") return;
      passes++;
      const moved = taken.findLastIndex(({ type, head }) => head && type !== "gates-ran");
      const since = (type) => taken.slice(moved + 1).findLast((event) => event.type === type);
      const { gates } = taken.findLast(({ type }) => type === "planned").plan;
      expect(gates).not.toEqual([]);
      expect(since("gates-ran").results).toEqual(gates.map((command) => result(command, "green")));
      expect(since("result-graded").verdict).toEqual(verdict(true));
    });
    expect(passes).toBeGreaterThan(100);
  });

  it("replays from its stored events to the same state", () => {
    forEveryState((build, taken) => {
      if (taken.length % 7 > 0) return;
      expect(JSON.parse(JSON.stringify(taken)).reduce(apply, open(OPENING))).toEqual(build);
    });
  });

  it("keeps the first baseline", () => {
    forEveryState((build, taken) => {
      expect(build.baseline).toBe(taken.find(({ type }) => type === "gates-ran")?.results);
    });
  });
});
