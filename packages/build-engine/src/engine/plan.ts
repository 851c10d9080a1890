// What a plan is, and what makes one whole.
import * as v from "valibot";

export const MAX_STEPS = 200;

function text(most: number): v.GenericSchema<string> {
  return v.pipe(
    v.string(),
    v.trim(),
    v.nonEmpty("must not be empty"),
    v.maxLength(most, `must be at most ${most} characters`),
  );
}

/** One visible line, so that what the user approves is what runs. */
function commandLine(noun: string): v.GenericSchema<string> {
  return v.pipe(
    v.string(),
    v.trim(),
    v.nonEmpty(`${noun} must not be empty`),
    v.maxLength(500, `${noun} must be at most 500 characters`),
    v.check(
      (line) => !/[\p{Cc}\p{Cf}]|[^\P{Z} ]/u.test(line),
      `${noun} must be one plain line, with no tab, no-break space or invisible character`,
    ),
  );
}

export const Gates = v.pipe(
  v.array(commandLine("a gate")),
  v.maxLength(10, "there may be at most 10 gates"),
);

const Id = v.pipe(v.union([v.string(), v.number()]), v.transform(String), text(20));
const Remarks = v.nullish(v.pipe(v.array(text(500)), v.maxLength(50)), []);

const Step = v.object({
  title: text(120),
  // Bounded so that a step always fits a small budget whole.
  detail: v.nullish(v.pipe(v.string(), v.maxLength(2000, "must be at most 2000 characters")), ""),
  serves: v.pipe(v.array(Id), v.nonEmpty("must name a requirement's id")),
  check: text(400),
  /** What it reads or changes: paths, each perhaps with ":LINE-LINE" or ":symbol". */
  files: v.optional(v.pipe(v.array(text(300)), v.maxLength(50))),
  /** Titles of the earlier steps in its phase that it needs. Left out, it is the step before. */
  after: v.optional(v.array(text(120))),
  /** What `finish_step` runs. */
  command: v.optional(commandLine("a command")),
});
export type Step = v.InferOutput<typeof Step>;

const Phase = v.object({
  title: text(120),
  steps: v.pipe(v.array(Step), v.nonEmpty("needs a step")),
});

export const Plan = v.object({
  title: text(120),
  requirements: v.pipe(
    v.array(v.object({ id: Id, text: text(500) })),
    v.nonEmpty("needs a requirement"),
    v.maxLength(MAX_STEPS),
  ),
  phases: v.pipe(v.array(Phase), v.nonEmpty("needs a phase")),
  gates: v.nullish(Gates, []),
  assumptions: Remarks,
  /** What only a person can verify. */
  manual: Remarks,
});
export type Plan = v.InferOutput<typeof Plan>;

export function stepsOf(plan: Plan): Step[] {
  return plan.phases.flatMap((phase) => phase.steps);
}

/** For each step of one phase, the indices of the earlier steps that it needs. */
export function needsOf(steps: Step[]): number[][] {
  return steps.map(({ after }, at) => {
    if (!after) return at > 0 ? [at - 1] : [];
    return steps.slice(0, at).flatMap(({ title }, index) => (after.includes(title) ? index : []));
  });
}
