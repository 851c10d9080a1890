// The one thing that a build needs done next.
import { type Ending, endingOf } from "./outcome.ts";
import type { Plan, Step } from "./plan.ts";
import type { Build, Fix, Revision } from "./state.ts";

export type Task = { title: string } & ({ step: Step } | { fix: Fix });

export type BuildAction =
  | { kind: "plan" }
  | { kind: "grade-plan"; revision: Revision }
  | { kind: "approve"; revision: Revision }
  | { kind: "branch" }
  | { kind: "baseline" }
  | { kind: "work"; task: Task }
  | { kind: "commit"; task: Task; notes: string }
  | { kind: "gates" }
  | { kind: "grade-phase"; phase: Plan["phases"][number] }
  | { kind: "list-criteria" }
  | { kind: "grade-result" }
  | ({ kind: "end" } & Ending);

function taskOf({ progress }: Build, plan: Plan): Task | undefined {
  const { fix, fixRounds } = progress;
  const phase = plan.phases[progress.phase];
  if (fix)
    return { fix, title: `Fix ${phase ? `"${phase.title}"` : "the result"}, round ${fixRounds}` };
  const step = phase?.steps[progress.step];
  return step && { step, title: step.title };
}

/** What the build would do if it had not been stopped or cancelled. */
export function pending(build: Build): BuildAction {
  const { progress, work } = build;
  const revision = build.revisions.at(-1);
  if (!revision || build.replan) return { kind: "plan" };
  if (!revision.review) return { kind: "grade-plan", revision };
  if (!build.approval) return { kind: "approve", revision };
  if (!build.start) return { kind: "branch" };
  if (!build.baseline) return { kind: "baseline" };
  const task = taskOf(build, revision.plan);
  if (task && work.notes === undefined) return { kind: "work", task };
  if (task) return { kind: "commit", task, notes: work.notes ?? "" };
  if (!progress.gates) return { kind: "gates" };
  if (progress.exhausted || progress.verdict) return { kind: "end", ...endingOf(build) };
  const phase = revision.plan.phases[progress.phase];
  if (phase) return { kind: "grade-phase", phase };
  return { kind: build.criteria ? "grade-result" : "list-criteria" };
}

export function next(build: Build): BuildAction {
  if (build.cancelled) return { kind: "end", outcome: "cancelled", reasons: [] };
  if (build.stopped === undefined) return pending(build);
  return { kind: "end", outcome: "blocked", reasons: [build.stopped] };
}

/** Whether there is nothing to resume. */
export function isOver(build: Build): boolean {
  return build.cancelled || pending(build).kind === "end";
}
