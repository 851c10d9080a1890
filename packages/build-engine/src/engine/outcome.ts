// What a build has earned. Everything that stands between it and "passed" is listed here.
import type { GateResult, Review, Verdict } from "./events.ts";
import { answerOf, type Build, planOf } from "./state.ts";

export type BuildOutcome = "passed" | "unverified" | "failed" | "blocked" | "cancelled";

export interface Ending {
  outcome: BuildOutcome;
  reasons: string[];
}

export function isPoor(review: Review | undefined): review is Review {
  return review?.grade === "D" || review?.grade === "F";
}

/** A gate that ran at the baseline and cannot run now was broken by the work. */
export function isRed(build: Build, { command, status }: GateResult): boolean {
  if (status !== "unavailable") return status !== "green";
  const before = build.baseline?.find((each) => each.command === command);
  return before?.status !== "unavailable" || !build.progress.neverGreen.includes(command);
}

export function unmetIn(verdict: Verdict | undefined): Verdict["requirements"] {
  return verdict?.requirements.filter(({ met, unsure }) => !met && !unsure) ?? [];
}

function failures(build: Build): string[] {
  const { gates = [], neverGreen, verdict, exhausted, isEmpty, grades, phase } = build.progress;
  const review = exhausted ? answerOf(grades[phase]?.at(-1)) : undefined;
  const unmet = unmetIn(answerOf(verdict));
  return [
    ...(isEmpty ? ["The build changed nothing."] : []),
    ...gates
      .filter((gate) => isRed(build, gate))
      .map(({ command }) =>
        neverGreen.includes(command)
          ? `The gate ${command} was red before the build, and still is.`
          : `The gate ${command} is red.`,
      ),
    ...(isPoor(review) ? [`Phase ${phase + 1} still has a ${review.grade}.`] : []),
    ...unmet.map(({ text }) => `Not met: ${text}`),
  ];
}

function doubts(build: Build): string[] {
  const { gates = [], verdict, grades } = build.progress;
  const planned = planOf(build)?.gates ?? [];
  const green = gates.filter(({ status }) => status === "green").map(({ command }) => command);
  // A phase that a red gate kept from the judge has no grades, and the verdict covers it.
  const ungraded = grades.flatMap((each, at) =>
    each.length === 0 || answerOf(each.at(-1)) ? [] : [at + 1],
  );
  const unsure = answerOf(verdict)?.requirements.filter(({ met }) => !met) ?? [];
  const unjudged = verdict && "unjudged" in verdict ? verdict.unjudged : "";
  return [
    ...(planned.length === 0 ? ["There are no gates."] : []),
    ...planned
      .filter((command) => !green.includes(command))
      .map((command) =>
        build.approval?.gates.includes(command)
          ? `The gate ${command} could not run.`
          : `The gate ${command} was not run, as no one has approved it. Give it with --gate.`,
      ),
    ...(ungraded.length > 0 ? [`The judge did not grade phase ${ungraded.join(", ")}.`] : []),
    ...unsure.map(({ text }) => `The judge could not tell: ${text}`),
    ...(answerOf(verdict)?.requirements.length
      ? []
      : [`The judge gave no verdict. ${unjudged}`.trim()]),
  ];
}

/** For a build that has nothing left to do. */
export function endingOf(build: Build): Ending {
  const failed = failures(build);
  if (failed.length > 0 || build.progress.exhausted) return { outcome: "failed", reasons: failed };
  const reasons = doubts(build);
  return { outcome: reasons.length > 0 ? "unverified" : "passed", reasons };
}
