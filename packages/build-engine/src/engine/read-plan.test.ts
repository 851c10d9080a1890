import { expect, it } from "vitest";
import { needsOf } from "./plan.ts";
import { readPlan } from "./read-plan.ts";

const requirements = [
  { id: "R1", text: "one" },
  { id: "R2", text: "two" },
];
const step = (title, more) => ({ title, serves: ["R1", "R2"], check: "look", ...more });
const plan = (...steps) => ({ title: "T", requirements, phases: [{ title: "P", steps }] });

it("takes a string for a list of one, and a list that is written as JSON", () => {
  const loose = plan(
    step("A", { serves: "R1", files: "a.ts:f", command: "" }),
    step("B", { serves: "r1, R2", after: "a", check: undefined, command: "[ -f b ]" }),
  );
  const read = readPlan({
    ...loose,
    phases: JSON.stringify(loose.phases),
    gates: "[ -f a ]",
    assumptions: "",
  });
  expect(read.plan).toMatchObject({ gates: ["[ -f a ]"], assumptions: [] });
  expect(read.plan.phases[0].steps).toEqual([
    { title: "A", detail: "", serves: ["R1"], check: "look", files: ["a.ts:f"] },
    {
      ...{ title: "B", detail: "", serves: ["R1", "R2"], after: ["A"] },
      ...{ check: "[ -f b ]", command: "[ -f b ]" },
    },
  ]);
});

it("takes bare steps as one phase", () => {
  expect(readPlan({ title: "T", requirements, steps: [step("A")] }).plan.phases).toHaveLength(1);
});

it("reports every problem at once, of shape and of meaning", () => {
  const read = readPlan(
    plan(step("A", { serves: ["R9"], after: ["B"] }), { title: "B", serves: ["R1"], detail: 3 }),
  );
  expect(read.problems).toEqual([
    '"phases.0.steps.1.detail": expected string, found 3',
    '"phases.0.steps.1.check" is missing',
    'a step serves "R9", which is no requirement\'s id',
    'no step serves the requirement "R2"',
    '"A" is after "B", which is no earlier step\'s title',
  ]);
});

it.each([null, "a plan", [], { phases: [null, { steps: [7] }], requirements: [null] }])(
  "refuses %j without throwing",
  (input) => expect(readPlan(input).ok).toBe(false),
);

it("has a step need the one before it, unless it says otherwise", () => {
  const steps = [step("A"), step("B", { after: [] }), step("C"), step("D", { after: ["A", "C"] })];
  expect(needsOf(steps)).toEqual([[], [], [1], [0, 2]]);
});
