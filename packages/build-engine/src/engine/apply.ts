// How an event changes a build. One that is not due changes nothing, so no order of events can
// skip the approval, a gate or the judge.
import { isDeepStrictEqual } from "node:util";
import type { BuildEvent, EventOf, GateResult } from "./events.ts";
import { type BuildAction, isOver, pending } from "./next.ts";
import {
  advance,
  changeWork,
  gatesRan,
  landed,
  moveTo,
  phaseGraded,
  resultGraded,
  undone,
  withBaseline,
} from "./progress.ts";
import { answerOf, type Build, gatesOf, planOf, type Revision, workOn } from "./state.ts";
import { queuedTasks, upcomingTasks } from "./tasks.ts";

export function based(build: Build, base: NonNullable<Build["base"]>): Build {
  return advance({ ...build, base, head: base.commit }, { phaseStart: base.commit });
}

export function planned(build: Build, revision: Revision): Build {
  return { ...build, revisions: [...build.revisions, revision], replan: undefined };
}

export function planGraded(build: Build, { review }: EventOf<"plan-graded">): Build {
  const revisions = build.revisions.map((each, at, all) =>
    at === all.length - 1 ? { ...each, review } : each,
  );
  const graded = { ...build, revisions, answers: {} };
  const gaps = answerOf(review)?.findings ?? [];
  if (gaps.length === 0 || !build.mayReplanForGaps) return graded;
  return { ...graded, replan: { gaps }, mayReplanForGaps: false };
}

function remarked(build: Build, text: string): Build {
  return { ...build, remarks: [...build.remarks, text], criteria: undefined };
}

export function said(build: Build, text: string): Build {
  const heard = remarked(build, text);
  if (build.approval || build.revisions.length === 0) return heard;
  const changedFrom = build.revisions.length - 1;
  return { ...heard, replan: { change: text }, mayReplanForGaps: true, changedFrom };
}

function union(some: string[], others: string[]): string[] {
  return [...new Set([...some, ...others])];
}

/** Events of a task that has not landed. It may have begun before a fix was put ahead of it. */
function worked(build: Build, event: BuildEvent & { task: string }): Build {
  const tasks = [...queuedTasks(build), ...upcomingTasks(build)];
  const { task } = event;
  if (!build.approval || !tasks.some(({ id }) => id === task)) return build;
  const work = workOn(build, task);
  if (event.type === "conflicted") {
    const fresh = { actions: [], refusals: [], conflicted: true as const };
    return { ...build, work: { ...build.work, [task]: fresh } };
  }
  if (work.built) return build;
  switch (event.type) {
    case "saved":
      return changeWork(build, task, { saved: event.commit, actions: event.actions });
    case "reported":
      return changeWork(build, task, { notes: event.notes });
    case "commit-refused": {
      const refusals = [...work.refusals, event.output];
      return changeWork(build, task, { actions: [], notes: undefined, refusals });
    }
    case "built":
      if (work.notes === undefined) return build;
      return {
        ...changeWork(build, task, { built: { commit: event.commit } }),
        builders: union(build.builders, event.models),
        leftOut: union(build.leftOut, event.leftOut),
      };
    default:
      return build;
  }
}

function areOfGates(build: Build, results: GateResult[]): boolean {
  const commands = results.map(({ command }) => command);
  return isDeepStrictEqual(commands, gatesOf(build));
}

/** Undefined unless the event reports on this action. */
function complete(build: Build, action: BuildAction, event: BuildEvent): Build | undefined {
  const isCurrent =
    (!("head" in event) || event.head === build.head) &&
    (!("remarks" in event) || event.remarks === build.remarks.length);
  const is = (kind: BuildAction["kind"]): boolean => action.kind === kind && isCurrent;
  switch (event.type) {
    case "baseline-taken":
      if (!is("baseline") || !areOfGates(build, event.results)) return undefined;
      return withBaseline(build, event.results);
    case "clarified":
      return is("plan") ? remarked(build, event.text) : undefined;
    case "planned":
      return is("plan") ? planned(build, { plan: event.plan, nonce: event.nonce }) : undefined;
    case "plan-graded":
      return is("grade-plan") ? planGraded(build, event) : undefined;
    case "edited": {
      if (!is("approve")) return undefined;
      const revised = planned(build, { plan: event.plan, nonce: event.nonce, edited: true });
      return { ...revised, changedFrom: build.revisions.length - 1 };
    }
    case "approved":
      if (action.kind !== "approve" || action.revision.nonce !== event.nonce) return undefined;
      return { ...build, approval: event };
    case "landed":
      if (action.kind !== "land" || action.task.id !== event.task) return undefined;
      return landed(build, action.task, event.head);
    case "gates-ran":
      if (!is("gates") || !areOfGates(build, event.results)) return undefined;
      return gatesRan(build, event.results, event.isEmpty);
    case "phase-graded":
      return is("grade-phase") ? { ...phaseGraded(build, event.review), answers: {} } : undefined;
    case "criteria-listed":
      return is("list-criteria") ? { ...build, criteria: event.criteria } : undefined;
    case "result-graded": {
      if (!is("grade-result")) return undefined;
      const lastPhase = (planOf(build)?.phases.length ?? 1) - 1;
      return { ...resultGraded(build, event.verdict, lastPhase), answers: {} };
    }
    default:
      return undefined;
  }
}

export function apply(build: Build, event: BuildEvent): Build {
  switch (event.type) {
    case "used": {
      const { requests = 0, input = 0, output = 0 } = build.usage[event.model] ?? {};
      const sum = {
        requests: requests + 1,
        input: input + event.input,
        output: output + event.output,
      };
      return { ...build, usage: { ...build.usage, [event.model]: sum } };
    }
    case "waited":
      return { ...build, waitedMs: build.waitedMs + event.ms };
    case "answered":
      return { ...build, answers: { ...build.answers, [event.question]: event.answer } };
    case "measured":
      return { ...build, changes: event.changes };
    case "published":
      if (!build.approval) return build;
      return { ...build, published: { branch: event.branch, head: event.head } };
    case "undone":
      return undone(build);
    case "merged":
      return { ...build, mergedInto: event.into };
    case "discarded":
      return { ...build, discarded: true, cancelled: build.cancelled || !isOver(build) };
  }
  if (isOver(build)) return build;
  switch (event.type) {
    case "said":
      return said(build, event.text);
    case "based":
      return !build.base || (build.inUserFolder && !build.published) ? based(build, event) : build;
    case "stopped":
      return { ...build, stopped: event.reason };
    case "cancelled":
      return { ...build, cancelled: true };
    case "resumed": {
      const going = { ...build, stopped: undefined, inUserFolder: undefined };
      return event.head && build.approval ? moveTo(going, event.head) : going;
    }
  }
  if ("task" in event && event.type !== "landed") return worked(build, event);
  for (const action of pending(build)) {
    const after = complete(build, action, event);
    if (after) return after;
  }
  return build;
}
