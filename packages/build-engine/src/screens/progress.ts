// Where a build stands, for the widget and for /build status.
import { formatBar, plainLine } from "@pi-thrift/extension-kit";
import type { BuildAction } from "../engine/next.ts";
import { stepsOf } from "../engine/plan.ts";
import { answerOf, type Build, planOf } from "../engine/state.ts";
import type { TonedLine } from "./plan.ts";

const BAR_CELLS = 12;

/** "D→A" for a phase that was fixed; "?" where the judge gave none. */
export function gradesOf({ progress }: Build, phase: number): string {
  return (progress.grades[phase] ?? []).map((review) => answerOf(review)?.grade ?? "?").join("→");
}

export function stepCounts(build: Build): { done: number; all: number } {
  const plan = planOf(build);
  if (!plan) return { done: 0, all: 0 };
  const { phase, step } = build.progress;
  const done = plan.phases.slice(0, phase).reduce((sum, { steps }) => sum + steps.length, step);
  return { done, all: stepsOf(plan).length };
}

export function activityOf(build: Build, action: BuildAction): string {
  const { done, all } = stepCounts(build);
  switch (action.kind) {
    case "plan":
      return build.replan ? "Planning again" : "Planning";
    case "grade-plan":
      return "Grading the plan";
    case "approve":
      return "Waiting for approval";
    case "branch":
      return `Starting on ${build.approval?.branch}`;
    case "baseline":
      return "Taking the gates' baseline";
    case "work":
      return plainLine(
        "step" in action.task ? `Step ${done + 1}/${all}: ${action.task.title}` : action.task.title,
      );
    case "commit":
      return "Committing";
    case "gates":
      return "Running the gates";
    case "grade-phase":
      return `Grading phase ${build.progress.phase + 1}`;
    case "list-criteria":
      return "Listing the request's requirements";
    case "grade-result":
      return "Grading the result against the request";
    case "end":
      return `Build ${action.outcome}`;
  }
}

/** The `most` items around the current one. */
function around<Item>(items: Item[], current: number, most: number): Item[] {
  const first = Math.max(0, Math.min(current - 1, items.length - most));
  return items.slice(first, first + most);
}

/** At most `most` phases, and as many steps of the current one. */
export function progressRows(build: Build, most: number): TonedLine[] {
  const plan = planOf(build);
  if (!plan || !build.approval) return [];
  const { phase: current, step: now } = build.progress;
  const row = (indent: string, at: number, reached: number, text: string): TonedLine => ({
    text: `${indent}${at < reached ? "✓" : at === reached ? "▸" : "·"} ${plainLine(text)}`,
    tone: at === reached ? undefined : "muted",
  });
  const phases = plan.phases.map(({ title, steps }, at) => {
    const grades = gradesOf(build, at);
    const own = at === current ? steps.map((step, index) => row("  ", index, now, step.title)) : [];
    return [
      row("", at, current, `${at + 1}. ${title}${grades && ` · ${grades}`}`),
      ...around(own, now, most),
    ];
  });
  const { done, all } = stepCounts(build);
  const bar = `${formatBar(done / all, BAR_CELLS)} ${done}/${all} ${plainLine(plan.title)}`;
  return [{ text: bar, tone: "accent" }, ...around(phases, current, most).flat()];
}
