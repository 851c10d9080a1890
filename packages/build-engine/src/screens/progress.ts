// Where a build stands, for the widget, /build status and /build list.
import { formatBar, plainLine } from "@pi-thrift/extension-kit";
import { type BuildAction, endingNow, isOver, pending } from "../engine/next.ts";
import { stepsOf } from "../engine/plan.ts";
import { answerOf, type Build, isLastPhase, nameOf, planOf } from "../engine/state.ts";
import { stepId } from "../engine/tasks.ts";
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

export function titleOf(build: Build): string {
  return plainLine(planOf(build)?.title ?? build.opening.request, 120);
}

/** Undefined for what takes only a moment. */
export function activityOf(build: Build, action: BuildAction): string | undefined {
  switch (action.kind) {
    case "baseline":
      return "Taking the gates' baseline";
    case "plan":
      return build.replan ? "Planning again" : "Planning";
    case "grade-plan":
      return "Grading the plan";
    case "approve":
      return "Waiting for approval";
    case "work": {
      const { task } = action;
      return plainLine("step" in task ? `Step ${task.id}: ${task.title}` : task.title);
    }
    case "gates":
      return `Running the gates${isLastPhase(build) ? " on a clean checkout" : ""}`;
    case "grade-phase":
      return `Grading phase ${build.progress.phase + 1}`;
    case "list-criteria":
      return "Listing the request's requirements";
    case "grade-result":
      return "Grading the result against the request";
    default:
      return undefined;
  }
}

/** The check that is due, or else the first step. */
export function nextActivity(build: Build): string {
  const due = pending(build).filter(
    ({ kind }, _, all) => all.length < 2 || kind !== "list-criteria",
  );
  const ordered = due.toSorted((a, b) => Number(a.kind === "work") - Number(b.kind === "work"));
  return ordered.map((action) => activityOf(build, action)).find(Boolean) ?? "Committing";
}

export function barLine(build: Build): string {
  const { done, all } = stepCounts(build);
  return `${formatBar(done / all, BAR_CELLS)} ${done}/${all} ${titleOf(build)}`;
}

/** Every phase, and the steps of those in hand. `running` holds the ids of steps. */
export function progressRows(build: Build, running: string[]): TonedLine[] {
  const plan = planOf(build);
  if (!plan || !build.approval) return [];
  const { phase: current, step: landed, verdict } = build.progress;
  const rows = plan.phases.flatMap(({ title, steps }, at): TonedLine[] => {
    const isDone = at < current || (verdict !== undefined && isOver(build));
    const mark = isDone ? "✓" : at === current ? "▸" : "·";
    const grades = gradesOf(build, at);
    const own = steps.map(({ title }, index) => {
      const id = stepId(at, index);
      const isBuilt = (at === current && index < landed) || build.work[id]?.built;
      return { mark: isBuilt ? "✓" : running.includes(id) ? "▸" : "·", text: `${id} ${title}` };
    });
    const isInHand = at === current || (at > current && own.some((each) => each.mark !== "·"));
    return [
      { text: `${mark} ${at + 1}. ${plainLine(title)}${grades && ` · ${grades}`}` },
      ...(isInHand ? own : []).map((each) => ({ text: `  ${each.mark} ${plainLine(each.text)}` })),
    ];
  });
  return [{ text: barLine(build), tone: "accent" }, ...rows];
}

function stateOf(build: Build, isLive: boolean): string {
  if (build.discarded) return "discarded";
  if (isOver(build)) return endingNow(build).outcome + (build.mergedInto ? ", merged" : "");
  if (pending(build)[0]?.kind === "approve") return "waiting for approval";
  return isLive ? "running" : "stopped";
}

/** A line for each build: its number, name, state, steps and title. */
export function listLines(builds: { build: Build; isLive: boolean }[]): string[] {
  const rows = builds.map(({ build, isLive }) => {
    const { done, all } = stepCounts(build);
    const name = build.published ? nameOf(build) : "";
    const steps = build.approval ? `${done}/${all}` : "";
    return [String(build.number), name, stateOf(build, isLive), steps, titleOf(build)];
  });
  const width = (at: number): number => Math.max(...rows.map((row) => row[at]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, at) => cell.padEnd(width(at)))
      .join("  ")
      .trimEnd(),
  );
}
