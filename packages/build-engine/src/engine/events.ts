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

export const Review = v.object({ grade: Grade, findings: texts, models });
export type Review = v.InferOutput<typeof Review>;

export const Verdict = v.object({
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
export const Unjudged = v.object({ unjudged: text });
export type Judged<Answer> = Answer | v.InferOutput<typeof Unjudged>;

export const GateResult = v.object({
  command: text,
  status: v.picklist(["green", "red", "hung", "unavailable"]),
  exitCode: v.nullable(number),
  /** The part of what it printed that says most. */
  output: text,
});
export type GateResult = v.InferOutput<typeof GateResult>;

const Changes = v.object({ files: number, added: number, removed: number, warnings: texts });
export type Changes = v.InferOutput<typeof Changes>;

/** Commands, and whose they are. A project's run only once a person has approved them. */
const Commands = v.object({ commands: texts, from: v.picklist(["user", "project"]) });
export type Commands = v.InferOutput<typeof Commands>;

export const BuildRequest = v.object({
  type: v.literal("requested"),
  id: text,
  request: text,
  /** Whether --yes was given, which holds across resumes. */
  yes: v.optional(v.boolean()),
  /** Where Pi was started, from the top of the working tree. */
  folder: text,
  /** Unset when the planner is to propose them. */
  gates: v.optional(Commands),
  setup: v.optional(Commands),
  /** The build whose work this one starts from. */
  previous: v.optional(v.object({ report: text })),
});
export type BuildRequest = v.InferOutput<typeof BuildRequest>;

export function event<const Type extends string, Entries extends v.ObjectEntries>(
  type: Type,
  entries: Entries,
): v.ObjectSchema<Entries & { type: v.LiteralSchema<Type, undefined> }, undefined> {
  return v.object({ ...entries, type: v.literal(type) });
}

export const Approver = v.picklist(["user", "phone", "flag"]);

/** The events that version 1 of the log has too, with the same meaning. */
export const COMMON_EVENTS = [
  /** `nonce` is the random value that binds the phone's buttons to this revision. */
  event("planned", { plan: Plan, nonce: text }),
  event("plan-graded", { review: v.union([Review, Unjudged]) }),
  event("measured", { changes: Changes }),
  /** One of the judge's answers, kept so that a review in many parts resumes where it was. */
  event("answered", { question: text, answer: text }),
  /** The user's words: a change to a plan that is shown, or else guidance for the work. */
  event("said", { text }),
  event("used", { model: text, input: number, output: number }),
  event("waited", { ms: number }),
  event("stopped", { reason: text }),
  /** `head` takes in commits that the user added to the branch meanwhile. */
  event("resumed", { head: v.optional(text) }),
  event("cancelled", {}),
] as const;

export const BuildEvent = v.variant("type", [
  ...COMMON_EVENTS,
  event("based", {
    commit: text,
    /** The user's branch; null for a detached HEAD. */
    origin: v.nullable(text),
    /** Whether `commit` is a copy of the user's uncommitted changes. */
    isSnapshot: v.boolean(),
    /** What may run before any plan is approved. `gates` is unset unless all of them may. */
    gates: v.optional(texts),
    setup: texts,
  }),
  event("baseline-taken", { results: v.array(GateResult) }),
  /** The user's answer to the planner's question. */
  event("clarified", { text }),
  /** The user's own revision of the plan. */
  event("edited", { plan: Plan, nonce: text }),
  /** `gates` and `setup` are those that may run. */
  event("approved", { nonce: text, by: Approver, gates: texts, setup: texts }),
  /** The build's branch is at this commit. */
  event("published", { branch: text, head: text }),
  /** A task's unfinished work, as a commit, and the calls that made it. */
  event("saved", { task: text, commit: v.optional(text), actions: texts }),
  event("reported", { task: text, notes: text }),
  event("commit-refused", { task: text, output: text }),
  /** `commit` is unset if the task changed nothing. `leftOut` says what was not committed. */
  event("built", { task: text, commit: v.optional(text), models: texts, leftOut: texts }),
  /** The task is to be done when its turn comes, on the head as it then is. */
  event("conflicted", { task: text }),
  event("landed", { task: text, head: text }),
  /** `isEmpty` is true if `head` has the very files that the build started from. */
  event("gates-ran", { head: text, results: v.array(GateResult), isEmpty: v.boolean() }),
  event("phase-graded", { head: text, review: v.union([Review, Unjudged]) }),
  /** `remarks` counts those that the judge was shown. */
  event("criteria-listed", { remarks: number, criteria: v.union([v.object({ texts }), Unjudged]) }),
  event("result-graded", { head: text, remarks: number, verdict: v.union([Verdict, Unjudged]) }),
  event("undone", {}),
  event("merged", { into: text }),
  event("discarded", {}),
]);
export type BuildEvent = v.InferOutput<typeof BuildEvent>;
export type EventOf<Type extends BuildEvent["type"]> = Extract<BuildEvent, { type: Type }>;
