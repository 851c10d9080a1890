import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { apply } from "./apply.ts";
import { endingNow, isOver, keyOf, pending, toStart } from "./next.ts";
import { open, workOn } from "./state.ts";

const OPENING = { type: "requested", id: "b1", request: "Do it", folder: "" };
const step = (title, after) => ({ title, detail: "", serves: ["R1"], check: "It works", after });
const TWO_PHASES = [[step("a"), step("b", [])], [step("c")]];
const planWith = (gates, phases) => ({
  title: "It",
  requirements: [{ id: "R1", text: "Do it" }],
  phases: phases.map((steps, at) => ({ title: `Phase ${at + 1}`, steps })),
  gates,
  assumptions: [],
  manual: [],
});
const result = (command, status) => ({ command, status, exitCode: 0, output: "" });
const verdict = (met, grade = "A") => ({
  requirements: [{ text: "Do it", met: met === true, evidence: "", unsure: met === "unsure" }],
  review: { grade, findings: [] },
});

/** The event that answers an action. `world` says how the gates and the judge behave. */
function answer(build, action, world = {}) {
  const { gates = ["t"], baseline = "green", gate = "green", grade = "A" } = world;
  const { gaps = [], met = true, phases = TWO_PHASES, isEmpty = false, lastGrade = "A" } = world;
  const { head } = build;
  const [task, remarks] = [action?.task?.id, build.remarks.length];
  const ran = (status) => (build.approval ?? build.base).gates.map((each) => result(each, status));
  const judged = (value) => (world.mute ? { unjudged: "It is away." } : value);
  const nonce = `n${build.revisions.length}`;
  const events = {
    base: () => ({ type: "based", commit: "0", origin: "main", setup: [], gates: world.known }),
    baseline: () => ({ type: "baseline-taken", results: ran(baseline) }),
    plan: () => ({ type: "planned", plan: planWith(gates, phases), nonce }),
    "grade-plan": () => ({ type: "plan-graded", review: judged({ grade, findings: gaps }) }),
    approve: () => ({
      type: "approved",
      nonce: action.revision.nonce,
      by: "user",
      gates: world.withheld ? [] : action.revision.plan.gates,
      setup: [],
    }),
    publish: () => ({ type: "published", branch: "build/it", head }),
    work: () =>
      workOn(build, task).notes === undefined
        ? { type: "reported", task, notes: "" }
        : { type: "built", task, commit: task, models: [], leftOut: [] },
    land: () => ({ type: "landed", task, head: `${head} ${task}` }),
    gates: () => ({ type: "gates-ran", head, results: ran(gate), isEmpty }),
    "grade-phase": () => ({ type: "phase-graded", head, review: judged({ grade, findings: [] }) }),
    "list-criteria": () => ({
      type: "criteria-listed",
      remarks,
      criteria: judged({ texts: ["x"] }),
    }),
    "grade-result": () => ({
      type: "result-graded",
      head,
      remarks,
      verdict: judged(verdict(met, lastGrade)),
    }),
  };
  return action ? events[action.kind]() : { type: "resumed" };
}

const due = (build) => pending(build).map(keyOf);

/** Answers the last action that is due, again and again, until one of the kind `until` is. */
function play(world, until, from = open(OPENING, 1)) {
  const [kinds, events] = [[], []];
  let build = from;
  while (!isOver(build) && !pending(build).some(({ kind }) => kind === until)) {
    const action = pending(build).at(-1);
    kinds.push(action.kind);
    events.push(answer(build, action, world));
    build = apply(build, events.at(-1));
  }
  const count = (kind) => kinds.filter((each) => each === kind).length;
  return { build, events, ending: endingNow(build), count };
}

/** Does each named action to its end. */
function after(from, keys, world) {
  return keys.reduce((build, key) => {
    const action = pending(build).find((each) => keyOf(each) === key);
    expect(action, key).toBeDefined();
    const answered = apply(build, answer(build, action, world));
    return action.kind === "work" ? apply(answered, answer(answered, action)) : answered;
  }, from);
}

describe("a build's outcome", () => {
  it.each([
    ["all is well", {}, "passed"],
    ["a red baseline is mended", { baseline: "red" }, "passed"],
    ["there are no gates", { gates: [] }, "unverified"],
    ["no one approved the gates", { withheld: true }, "unverified"],
    ["a gate never could run", { baseline: "unavailable", gate: "unavailable" }, "unverified"],
    ["the judge is away", { mute: true }, "unverified"],
    ["the judge cannot tell", { met: "unsure" }, "unverified"],
    ["the work stops a gate from running", { gate: "unavailable" }, "failed"],
    ["a gate goes red", { gate: "red" }, "failed"],
    ["a gate hangs", { gate: "hung" }, "failed"],
    [
      "a gate stays red and the judge is away",
      { baseline: "red", gate: "red", mute: true },
      "failed",
    ],
    ["a D stays", { grade: "D" }, "failed"],
    ["the last phase keeps a D", { lastGrade: "D" }, "failed"],
    ["a requirement stays unmet", { met: false }, "failed"],
    ["nothing has changed", { isEmpty: true }, "failed"],
  ])("when %s", (_, world, outcome) => {
    const { ending } = play(world);
    expect([ending.outcome, ending.reasons.length > 0]).toEqual([outcome, outcome !== "passed"]);
  });

  it("builds every phase past a gate that was already red, and asks no judge about the work", () => {
    const { ending, build, count } = play({ baseline: "red", gate: "red" });
    expect(build.progress.done.map(({ title }) => title).slice(0, 3)).toEqual(["a", "b", "c"]);
    expect(["grade-phase", "list-criteria", "grade-result"].map(count)).toEqual([0, 0, 0]);
    expect(ending.reasons).toEqual(["The gate t was red before the build, and still is."]);
  });
});

describe("the engine", () => {
  it("takes the baseline of known gates before it plans, and not again", () => {
    expect(play({ known: ["t"] }, "plan").count("baseline")).toBe(1);
    expect(play({ known: ["t"] }).count("baseline")).toBe(1);
    expect(play({ known: ["t"], gates: ["u"] }).count("baseline")).toBe(2);
  });

  it("plans again once for a gap, and once more after the user's change", () => {
    const first = play({ gaps: ["x"] }, "approve");
    expect(first.count("plan")).toBe(2);
    const changed = apply(first.build, { type: "said", text: "Not so" });
    expect(play({ gaps: ["x"] }, "approve", changed).count("plan")).toBe(2);
  });

  it("does not take the approval of an earlier revision", () => {
    const { build } = play({}, "approve");
    const edited = apply(build, { type: "edited", plan: planWith([], TWO_PHASES), nonce: "e" });
    expect(due(edited)).toEqual(["approve"]);
    expect(apply(edited, answer(build, pending(build)[0]))).toBe(edited);
  });

  it("checks each of two fix rounds again, and then gives up", () => {
    expect(["land", "gates", "grade-phase"].map(play({ grade: "F" }).count)).toEqual([4, 3, 3]);
    expect(["land", "gates", "grade-phase"].map(play({ gate: "red" }).count)).toEqual([4, 3, 0]);
  });

  it("asks one question for the last phase and the result, and buys no fix with doubt", () => {
    const { count } = play({ met: "unsure" });
    expect(["grade-phase", "grade-result", "land"].map(count)).toEqual([1, 1, 3]);
  });

  it("lists the requirements again when the user adds one during the verdict", () => {
    const { build } = play({}, "grade-result");
    const told = apply(build, { type: "said", text: "And this" });
    const listed = after(told, ["list-criteria 1"]);
    expect(apply(listed, answer(build, { kind: "grade-result" }))).toBe(listed);
  });

  it("takes a passed build back to its last step on an undo", () => {
    const undone = apply(play({}).build, { type: "undone" });
    expect(endingNow(undone).outcome).toBe("blocked");
    expect([undone.head, due(undone)]).toEqual(["0 1.1 1.2", ["publish", "work 2.1"]]);
  });
});

describe("the scheduler", () => {
  const phases = [[step("a"), step("b"), step("c", []), step("d", ["c"])], [step("e")]];
  const started = after(play({ phases }, "work").build, ["list-criteria 0"]);

  it("starts the steps that need nothing, earliest first, as far as there is room", () => {
    expect(due(started)).toEqual(["work 1.1", "work 1.3"]);
    expect(toStart(pending(started), new Set(), 1).map(keyOf)).toEqual(["work 1.1"]);
    expect(toStart(pending(started), new Set(["work 1.1"]), 1).map(keyOf)).toEqual(["work 1.3"]);
    expect(toStart(pending(started), new Set(), -1)).toEqual([]);
  });

  it("starts a step on top of one that is built, and lands both only in the plan's order", () => {
    const build = after(started, ["work 1.3"]);
    expect(pending(build).at(-1)).toMatchObject({ task: { id: "1.4" }, stack: [{ id: "1.3" }] });
    expect(due(after(build, ["work 1.4"]))).toEqual(["work 1.1"]);
  });

  it("does a step that conflicts again, once its turn has come", () => {
    const build = apply(after(started, ["work 1.3"]), { type: "conflicted", task: "1.3" });
    expect(due(build)).toEqual(["work 1.1"]);
    const later = after(build, ["work 1.1", "land 1.1", "work 1.2", "land 1.2", "publish"]);
    expect(pending(later)).toMatchObject([{ kind: "work", task: { id: "1.3" }, stack: [] }]);
  });

  it("begins the next phase while this one is checked, and lands it after any fix", () => {
    const checking = after(play({ phases }, "gates", started).build, ["publish", "gates"]);
    expect(due(checking)).toEqual(["work 2.1", "grade-phase"]);
    const sentBack = after(checking, ["work 2.1", "grade-phase"], { grade: "D" });
    expect(play({}, undefined, sentBack).build.head).toBe("0 1.1 1.2 1.3 1.4 fix-1.1 2.1");
  });
});

describe("any sequence of events", () => {
  const mostly = (usual, ...others) =>
    fc.oneof({ weight: 8, arbitrary: fc.constant(usual) }, fc.constantFrom(...others));
  const world = fc.record({
    pick: fc.nat(),
    gates: mostly(["t"], [], ["t", "u"]),
    baseline: mostly("green", "red", "unavailable"),
    gate: mostly("green", "red", "hung", "unavailable"),
    grade: mostly("A", "C", "D", "F"),
    gaps: mostly([], ["x"]),
    met: mostly(true, false, "unsure"),
    isEmpty: mostly(false, true),
    mute: mostly(false, true),
    withheld: mostly(false, true),
  });
  // Events from another build, which arrive whether or not they are due.
  const stray = fc.constantFrom(
    ...play({}).events,
    { type: "said", text: "Also" },
    { type: "stopped", reason: "Paused." },
    { type: "resumed", head: "theirs" },
    { type: "undone" },
    { type: "conflicted", task: "1.2" },
    { type: "commit-refused", task: "1.1", output: "no" },
    { type: "used", model: "a/b", input: 1, output: 1 },
    { type: "cancelled" },
  );
  const moves = fc.array(fc.oneof({ weight: 5, arbitrary: world }, stray), {
    minLength: 30,
    maxLength: 100,
    size: "max",
  });

  function forEveryState(check) {
    const property = fc.property(moves, (list) => {
      const taken = [];
      let build = open(OPENING, 1);
      for (const move of list) {
        const actions = pending(build);
        const event = move.type ? move : answer(build, actions[move.pick % actions.length], move);
        const next = apply(build, event);
        if (next !== build) taken.push(event);
        build = next;
        check(build, taken);
      }
    });
    fc.assert(property, { seed: 7, numRuns: 150 });
  }

  it("builds nothing without an approval of the latest plan", () => {
    forEveryState((build, taken) => {
      if (!pending(build).some(({ kind }) => ["work", "publish", "land"].includes(kind))) return;
      const last = (type) => taken.findLast((event) => event.type === type);
      expect(last("approved")?.nonce).toBe(last("planned").nonce);
    });
  });

  it("passes only on green gates and a met verdict that both follow the last change", () => {
    let passes = 0;
    forEveryState((build, taken) => {
      if (endingNow(build).outcome !== "passed") return;
      passes++;
      const moved = taken.findLastIndex(
        ({ type, head }) => ["landed", "undone"].includes(type) || (type === "resumed" && head),
      );
      const since = (type) => taken.slice(moved + 1).findLast((event) => event.type === type);
      const { gates } = taken.findLast(({ type }) => type === "planned").plan;
      expect(gates).not.toEqual([]);
      const results = gates.map((command) => result(command, "green"));
      expect(since("gates-ran")).toMatchObject({ results, isEmpty: false, head: build.head });
      expect(since("result-graded").verdict).toEqual(verdict(true));
      expect(build.published.head).toBe(build.head);
    });
    expect(passes).toBeGreaterThan(100);
  });

  it("lands steps in the plan's order, and asks for no grade while a gate is red", () => {
    forEveryState((build) => {
      const steps = build.progress.done.filter(({ title }) => !title.startsWith("Fix"));
      expect(steps.map(({ title }) => title)).toEqual(["a", "b", "c"].slice(0, steps.length));
      if (!pending(build).some(({ kind }) => ["grade-phase", "grade-result"].includes(kind)))
        return;
      expect(build.progress.gates.filter(({ status }) => status === "red")).toEqual([]);
    });
  });

  it("replays from its stored events to the same state", () => {
    forEveryState((build, taken) => {
      if (taken.length % 7 > 0) return;
      expect(JSON.parse(JSON.stringify(taken)).reduce(apply, open(OPENING, 1))).toEqual(build);
    });
  });

  it("keeps the first baseline", () => {
    forEveryState((build, taken) => {
      expect(build.baseline).toBe(taken.find(({ type }) => type === "baseline-taken")?.results);
    });
  });
});
