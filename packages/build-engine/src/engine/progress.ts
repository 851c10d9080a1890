// How the work moves on: a task lands, a check accepts a phase or sends it back, a step is undone.
import type { GateResult, Judged, Review, Verdict } from "./events.ts";
import { isPoor, isRed, unmetIn } from "./outcome.ts";
import {
  answerOf,
  type Build,
  type Fix,
  isLastPhase,
  type Progress,
  type Work,
  workOn,
} from "./state.ts";
import type { Task } from "./tasks.ts";

const MAX_FIX_ROUNDS = 2;
const CLEAN_CHECKOUT =
  "The gates ran on a clean checkout of the last commit, which has no ignored file but dependencies, no nested repository and no edit to a submodule.";
const NOTHING_CHANGED = "No file has been changed, so the request is not met. Do the work.";

export function advance(build: Build, change: Partial<Progress>): Build {
  return { ...build, progress: { ...build.progress, ...change } };
}

export function changeWork(build: Build, task: string, change: Partial<Work>): Build {
  return { ...build, work: { ...build.work, [task]: { ...workOn(build, task), ...change } } };
}

/** Checks made on an earlier commit say nothing of this one. */
export function moveTo(build: Build, head: string): Build {
  const unchecked = advance(build, { gates: undefined, verdict: undefined, isEmpty: undefined });
  return { ...unchecked, head, changes: undefined };
}

function notGreen(results: GateResult[]): string[] {
  return results.filter(({ status }) => status !== "green").map(({ command }) => command);
}

export function withBaseline(build: Build, baseline: GateResult[]): Build {
  return advance({ ...build, baseline }, { neverGreen: notGreen(baseline) });
}

export function withGates(build: Build, gates: GateResult[]): Build {
  const still = notGreen(gates);
  const neverGreen = build.progress.neverGreen.filter((command) => still.includes(command));
  return advance(build, { gates, neverGreen });
}

function withGrade(build: Build, review: Judged<Review>, phase: number): Build {
  const { grades } = build.progress;
  const earlier = Array.from({ length: phase }, (_, at) => grades[at] ?? []);
  return advance(build, { grades: [...earlier, [...(grades[phase] ?? []), review]] });
}

/** The red gates that buy a fix round. One that was red from the start may be a later phase's job. */
export function brokenGates(build: Build, isFinal: boolean): GateResult[] {
  const { gates = [], neverGreen } = build.progress;
  return gates.filter(
    (gate) => isRed(build, gate) && (isFinal || !neverGreen.includes(gate.command)),
  );
}

function findingsIn(review: Review | undefined): string[] {
  return isPoor(review) ? [`The judge gave a ${review.grade}.`, ...review.findings] : [];
}

/** Undefined if nothing is wrong. */
function sendBack(build: Build, fix: Fix): Build | undefined {
  if (fix.findings.length + fix.gates.length === 0) return undefined;
  const { fixRounds } = build.progress;
  if (fixRounds >= MAX_FIX_ROUNDS) return advance(build, { exhausted: true });
  return advance(build, { fix, fixRounds: fixRounds + 1 });
}

function nextPhase(build: Build): Build {
  const phase = build.progress.phase + 1;
  return advance(build, { phase, step: 0, fixRounds: 0, phaseStart: build.head });
}

export function landed(build: Build, task: Task, head: string): Build {
  const { progress } = build;
  const { [task.id]: finished, ...work } = build.work;
  const undoable = [...build.undoable, { progress, from: build.head, to: head }];
  return advance(moveTo({ ...build, undoable, work }, head), {
    fix: undefined,
    step: progress.fix ? progress.step : progress.step + 1,
    done: [...progress.done, { title: task.title, notes: finished?.notes ?? "" }],
  });
}

/** No judge is asked about work that the gates have already turned down. */
export function gatesRan(before: Build, results: GateResult[], isEmpty: boolean): Build {
  const isFinal = isLastPhase(before);
  // A list that the judge could not make at the start gets another try.
  const criteria = isFinal ? answerOf(before.criteria) : before.criteria;
  const build = advance(withGates({ ...before, criteria }, results), {
    isEmpty: isFinal && isEmpty,
  });
  const gates = brokenGates(build, isFinal);
  const findings = isEmpty ? [NOTHING_CHANGED] : gates.length > 0 ? [CLEAN_CHECKOUT] : [];
  const sent = sendBack(build, { findings: isFinal ? findings : [], gates });
  return sent ?? (results.some((gate) => isRed(build, gate)) ? nextPhase(build) : build);
}

export function phaseGraded(
  before: Build,
  review: Judged<Review>,
  gates: GateResult[] = [],
): Build {
  const build = withGrade(before, review, before.progress.phase);
  return sendBack(build, { findings: findingsIn(answerOf(review)), gates }) ?? nextPhase(build);
}

export function resultGraded(before: Build, verdict: Judged<Verdict>, lastPhase: number): Build {
  const review = answerOf(verdict)?.review;
  const build = advance(review ? withGrade(before, review, lastPhase) : before, { verdict });
  const unmet = unmetIn(answerOf(verdict)).map(
    ({ text, evidence }) => `Not met: ${text} (${evidence})`,
  );
  const fix = { findings: [...unmet, ...findingsIn(review)], gates: brokenGates(build, true) };
  return sendBack(build, fix) ?? build;
}

export function undone(build: Build): Build {
  const last = build.undoable.at(-1);
  if (!last || build.cancelled) return build;
  const stopped = `"${build.progress.done.at(-1)?.title}" was undone.`;
  const undoable = build.undoable.slice(0, -1);
  // A fix that was in hand answered a check of the commit that has gone.
  const steps = Object.entries(build.work).filter(([id]) => !id.startsWith("fix"));
  const work = Object.fromEntries(steps);
  const { progress, from } = last;
  return moveTo({ ...build, progress, undoable, work, stopped }, from);
}
