// The scheduler: everything that a build needs done now. The actions can all run at once.
import { isDeepStrictEqual } from "node:util";
import { type Ending, endingOf } from "./outcome.ts";
import type { Plan } from "./plan.ts";
import { type Build, gatesOf, isLastPhase, type Revision, workOn } from "./state.ts";
import { queuedTasks, type ReadyTask, readyTasks, type Task } from "./tasks.ts";

export type BuildAction =
  | { kind: "base" }
  | { kind: "baseline" }
  | { kind: "plan" }
  | { kind: "grade-plan"; revision: Revision }
  | { kind: "approve"; revision: Revision }
  | { kind: "publish" }
  | ({ kind: "work" } & ReadyTask)
  | { kind: "land"; task: Task }
  | { kind: "gates" }
  | { kind: "grade-phase"; phase: Plan["phases"][number] }
  | { kind: "list-criteria"; remarks: number }
  | { kind: "grade-result"; remarks: number };

/** The same for an action for as long as it is the same piece of work. */
export function keyOf(action: BuildAction): string {
  if ("task" in action) return `${action.kind} ${action.task.id}`;
  return "remarks" in action ? `${action.kind} ${action.remarks}` : action.kind;
}

function lacksBaseline(build: Build): boolean {
  const gates = gatesOf(build);
  const measured = build.baseline?.map(({ command }) => command);
  return gates !== undefined && !isDeepStrictEqual(gates, measured);
}

function building(build: Build, plan: Plan): BuildAction[] {
  const { gates, exhausted, verdict, neverGreen, phase } = build.progress;
  const [first] = queuedTasks(build);
  if (!first && gates && (exhausted || verdict)) return [];
  const remarks = build.remarks.length;
  const actions = readyTasks(build).map((ready): BuildAction => ({ kind: "work", ...ready }));
  const isFinal = !first && gates && isLastPhase(build);
  // The list needs no code, so it is made beside the first steps, unless a gate is red.
  const isGreen = neverGreen.length === 0 && !build.progress.fix?.gates.length;
  if (!build.criteria && (isFinal || isGreen)) actions.push({ kind: "list-criteria", remarks });
  const current = plan.phases[phase];
  if (first) {
    if (workOn(build, first.id).built) actions.push({ kind: "land", task: first });
  } else if (!gates) actions.push({ kind: "gates" });
  else if (!isFinal && current) actions.push({ kind: "grade-phase", phase: current });
  else if (build.criteria) actions.push({ kind: "grade-result", remarks });
  return actions;
}

/** What the build would do if it had not been stopped or cancelled. Empty when it has ended. */
export function pending(build: Build): BuildAction[] {
  if (!build.base) return [{ kind: "base" }];
  if (lacksBaseline(build)) return [{ kind: "baseline" }];
  const revision = build.revisions.at(-1);
  if (!revision || build.replan) return [{ kind: "plan" }];
  if (!revision.review && !revision.edited) return [{ kind: "grade-plan", revision }];
  if (!build.approval) return [{ kind: "approve", revision }];
  if (!build.published) return [{ kind: "publish" }];
  const actions = building(build, revision.plan);
  return build.published.head === build.head ? actions : [{ kind: "publish" }, ...actions];
}

/** Whether there is nothing to resume. */
export function isOver(build: Build): boolean {
  return build.cancelled || pending(build).length === 0;
}

/** How the build stands when nothing is running it. */
export function endingNow(build: Build): Ending {
  if (build.cancelled) return { outcome: "cancelled", reasons: [] };
  if (isOver(build)) return endingOf(build);
  return { outcome: "blocked", reasons: [build.stopped ?? "It was interrupted."] };
}

/** Which of the due actions to start, with room for `slots` more builders. Earlier steps go first. */
export function toStart(due: BuildAction[], running: Set<string>, slots: number): BuildAction[] {
  const waiting = due.filter((action) => !running.has(keyOf(action)));
  const builders = waiting.filter(({ kind }) => kind === "work").slice(0, Math.max(0, slots));
  return waiting.filter((action) => action.kind !== "work" || builders.includes(action));
}
