// Everything that can happen to a build. The log of these is the build; all else is derived.
import * as v from "valibot";
import { Plan } from "./plan.ts";

const text = v.string();
const texts = v.array(text);
const number = v.number();

export const Grade = v.picklist(["A", "B", "C", "D", "F"]);
export type Grade = v.InferOutput<typeof Grade>;

/** Who answered. */
const models = v.optional(texts);

const Review = v.object({ grade: Grade, findings: texts, models });
export type Review = v.InferOutput<typeof Review>;

const Verdict = v.object({
  /** `unsure` goes with `met: false`, where the judge could not tell. */
  requirements: v.array(
    v.object({ text, met: v.boolean(), evidence: text, unsure: v.optional(v.boolean()) }),
  ),
  /** The last phase's grade. */
  review: v.optional(Review),
  models,
});
export type Verdict = v.InferOutput<typeof Verdict>;

/** Stands where the judge gave no usable answer, with the reason. */
const Unjudged = v.object({ unjudged: text });
export type Judged<Answer> = Answer | v.InferOutput<typeof Unjudged>;

const GateResult = v.object({
  command: text,
  status: v.picklist(["green", "red", "hung", "unavailable"]),
  exitCode: v.nullable(number),
  /** The end of what a gate that is not green printed. */
  output: text,
});
export type GateResult = v.InferOutput<typeof GateResult>;

const Changes = v.object({ files: number, added: number, removed: number, warnings: texts });
export type Changes = v.InferOutput<typeof Changes>;

export const BuildRequest = v.object({
  type: v.literal("requested"),
  id: text,
  request: text,
  /** Whether --yes was given, which holds across resumes. */
  yes: v.optional(v.boolean()),
  /** Where Pi was started, from the top of the working tree. */
  folder: text,
  /** Unset when the planner is to propose them. */
  gates: v.optional(v.object({ commands: texts, from: v.picklist(["user", "project"]) })),
  /** The finished build on whose branch this one was asked for. */
  previous: v.optional(v.object({ branch: text, origin: v.nullable(text), report: text })),
});
export type BuildRequest = v.InferOutput<typeof BuildRequest>;

function event<const Type extends string, Entries extends v.ObjectEntries>(
  type: Type,
  entries: Entries,
): v.ObjectSchema<Entries & { type: v.LiteralSchema<Type, undefined> }, undefined> {
  return v.object({ ...entries, type: v.literal(type) });
}

export const BuildEvent = v.variant("type", [
  /** `nonce` is the random value that binds the phone's buttons to this revision. */
  event("planned", { plan: Plan, nonce: text }),
  event("plan-graded", { review: v.union([Review, Unjudged]) }),
  event("carry-allowed", {}),
  event("approved", {
    nonce: text,
    by: v.picklist(["user", "phone", "flag"]),
    branch: text,
    /** The user's branch; null for a detached HEAD. */
    origin: v.nullable(text),
    base: text,
    /** The plan's gates that may run. */
    gates: texts,
  }),
  /** `ignored` stay out of every commit, even if the build edits .gitignore. */
  event("branched", { head: text, ignored: texts }),
  event("gates-ran", { results: v.array(GateResult), head: text }),
  event("acted", { action: text }),
  event("reported", { notes: text }),
  event("commit-refused", { output: text }),
  event("committed", { head: text }),
  event("measured", { changes: Changes }),
  /** One of the judge's answers, kept so that a review in many parts resumes where it was. */
  event("answered", { question: text, answer: text }),
  event("phase-graded", { review: v.union([Review, Unjudged]) }),
  event("criteria-listed", { criteria: v.union([v.object({ texts }), Unjudged]) }),
  event("result-graded", { verdict: v.union([Verdict, Unjudged]) }),
  /** The user's words: a change to a plan that is shown, or else guidance for the work. */
  event("said", { text }),
  event("used", { model: text, input: number, output: number }),
  event("waited", { ms: number }),
  event("stopped", { reason: text }),
  /** `head` takes in commits that the user added to the branch meanwhile. */
  event("resumed", { head: v.optional(text) }),
  event("undone", { head: text, ignored: v.optional(texts) }),
  event("cancelled", {}),
]);
export type BuildEvent = v.InferOutput<typeof BuildEvent>;
export type EventOf<Type extends BuildEvent["type"]> = Extract<BuildEvent, { type: Type }>;
