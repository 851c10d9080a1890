// The steps and fixes that are not yet on the branch, and which of them can be worked on.
import { needsOf, type Step } from "./plan.ts";
import { type Build, type Fix, isLastPhase, planOf, workOn } from "./state.ts";

export type Task = {
  /** For a step, its number as the plan shows it: "2.1". */
  id: string;
  title: string;
  /** The ids of all the steps of its phase that it needs, at first hand or not. */
  needs: string[];
} & ({ step: Step } | { fix: Fix });

export function stepId(phase: number, step: number): string {
  return `${phase + 1}.${step + 1}`;
}

function stepTasks(build: Build, phase: number): Task[] {
  const steps = planOf(build)?.phases[phase]?.steps ?? [];
  const needs: number[][] = [];
  for (const direct of needsOf(steps))
    needs.push([...new Set(direct.flatMap((at) => [...(needs[at] ?? []), at]))]);
  return steps.map((step, at) => ({
    id: stepId(phase, at),
    title: step.title,
    needs: needs[at]?.map((need) => stepId(phase, need)) ?? [],
    step,
  }));
}

/** What must land before the phase is checked, in the order in which it will. */
export function queuedTasks(build: Build): Task[] {
  const { phase, step, fix, fixRounds } = build.progress;
  if (!fix) return stepTasks(build, phase).slice(step);
  const subject = isLastPhase(build) ? "the result" : `"${planOf(build)?.phases[phase]?.title}"`;
  const title = `Fix ${subject}, round ${fixRounds}`;
  return [{ id: `fix-${phase + 1}.${fixRounds}`, title, needs: [], fix }];
}

/** The next phase's steps. They may be built while this one is checked, and land after it. */
export function upcomingTasks(build: Build): Task[] {
  return stepTasks(build, build.progress.phase + 1);
}

export interface ReadyTask {
  task: Task;
  /** What it needs that is built and has not landed, in order. It starts on top of these. */
  stack: Task[];
}

export function readyTasks(build: Build): ReadyTask[] {
  const queued = queuedTasks(build);
  const tasks = queued.length > 0 ? queued : upcomingTasks(build);
  return tasks.flatMap((task) => {
    const { built, conflicted } = workOn(build, task.id);
    if (built || (conflicted && task !== queued[0])) return [];
    const stack = tasks.filter(({ id }) => task.needs.includes(id));
    return stack.every(({ id }) => workOn(build, id).built) ? [{ task, stack }] : [];
  });
}
