// How an event changes a build. One that is not due changes nothing, so no order of events can
// skip the approval, a gate or the judge.
import type { BuildEvent, EventOf } from "./events.ts";
import { type BuildAction, isOver, next } from "./next.ts";
import { isPoor, isRed } from "./outcome.ts";
import {
  answerOf,
  type Build,
  type Fix,
  newStepWork,
  type Progress,
  type Revision,
} from "./state.ts";

const MAX_FIX_ROUNDS = 2;
const MAX_ACTIONS = 60;

function advance(build: Build, change: Partial<Progress>): Build {
  return { ...build, progress: { ...build.progress, ...change } };
}

/** Checks made on an earlier commit say nothing of this one. */
function moveTo(build: Build, head: string): Build {
  return { ...advance(build, { gates: undefined, verdict: undefined }), head };
}

/** Sends the work back if anything is wrong and a round is left. */
function sendBack(build: Build, fix: Fix): Build | undefined {
  const { fixRounds } = build.progress;
  if (fix.findings.length + fix.gates.length === 0 || fixRounds >= MAX_FIX_ROUNDS) return undefined;
  return advance(build, { fix, fixRounds: fixRounds + 1 });
}

function planGraded(build: Build, revision: Revision, { review }: EventOf<"plan-graded">): Build {
  const graded = { ...build, revisions: build.revisions.with(-1, { ...revision, review }) };
  const gaps = answerOf(review)?.findings ?? [];
  if (gaps.length === 0 || !build.mayReplanForGaps) return graded;
  return { ...graded, replan: { gaps }, mayReplanForGaps: false };
}

function gatesRan(
  build: Build,
  action: BuildAction,
  { results, head }: EventOf<"gates-ran">,
): Build {
  const commands = results.map(({ command }) => command);
  if (JSON.stringify(commands) !== JSON.stringify(build.approval?.gates)) return build;
  const notGreen = results.filter(({ status }) => status !== "green").map(({ command }) => command);
  if (action.kind === "baseline") {
    const measured = { ...build, baseline: results, head, start: head };
    return advance(measured, { neverGreen: notGreen, phaseStart: head });
  }
  if (action.kind !== "gates") return build;
  const neverGreen = build.progress.neverGreen.filter((command) => notGreen.includes(command));
  return advance({ ...build, head }, { gates: results, neverGreen });
}

function committed(build: Build, action: BuildAction & { kind: "commit" }, head: string): Build {
  const { progress } = build;
  const undoable = [...build.undoable, { progress, head: build.head }];
  return advance(moveTo({ ...build, undoable, work: newStepWork() }, head), {
    fix: undefined,
    step: progress.fix ? progress.step : progress.step + 1,
    done: [...progress.done, { title: action.task.title, notes: action.notes }],
  });
}

function phaseGraded(build: Build, { review }: EventOf<"phase-graded">): Build {
  const { phase, grades, gates = [], neverGreen } = build.progress;
  const history = [...(grades[phase] ?? []), review];
  const graded = advance(build, { grades: [...grades.slice(0, phase), history] });
  const answer = answerOf(review);
  const fix: Fix = {
    findings: isPoor(answer) ? [`The judge gave a ${answer.grade}.`, ...answer.findings] : [],
    // A gate that was red from the start may be what a later phase is there to mend.
    gates: gates.filter((gate) => isRed(build, gate) && !neverGreen.includes(gate.command)),
  };
  if (fix.findings.length + fix.gates.length > 0) {
    return sendBack(graded, fix) ?? advance(graded, { exhausted: true });
  }
  return advance(graded, { phase: phase + 1, step: 0, fixRounds: 0, phaseStart: build.head });
}

function resultGraded(build: Build, { verdict }: EventOf<"result-graded">): Build {
  const unmet = answerOf(verdict)?.requirements.filter(({ met }) => !met) ?? [];
  const graded = advance(build, { verdict });
  const fix: Fix = {
    findings: unmet.map(({ text, evidence }) => `Not met: ${text} (${evidence})`),
    gates: build.progress.gates?.filter((gate) => isRed(build, gate)) ?? [],
  };
  return sendBack(graded, fix) ?? graded;
}

function said(build: Build, text: string): Build {
  const heard = { ...build, remarks: [...build.remarks, text], criteria: undefined };
  if (build.approval || build.revisions.length === 0) return heard;
  const changedFrom = build.revisions.length - 1;
  return { ...heard, replan: { change: text }, mayReplanForGaps: true, changedFrom };
}

function undone(build: Build, { head, ignored = build.ignored }: EventOf<"undone">): Build {
  const last = build.undoable.at(-1);
  if (!last || build.cancelled) return build;
  const undoable = build.undoable.slice(0, -1);
  const stopped = `"${build.progress.done.at(-1)?.title}" was undone.`;
  return moveTo(
    {
      ...build,
      progress: last.progress,
      undoable,
      ignored,
      work: newStepWork(),
      stopped,
      changes: undefined,
    },
    head,
  );
}

/** Events that report on the action that was due. */
function complete(build: Build, action: BuildAction, event: BuildEvent): Build {
  const { work } = build;
  switch (event.type) {
    case "planned": {
      if (action.kind !== "plan") return build;
      const revisions = [...build.revisions, { plan: event.plan, nonce: event.nonce }];
      return { ...build, revisions, replan: undefined };
    }
    case "plan-graded":
      return action.kind === "grade-plan" ? planGraded(build, action.revision, event) : build;
    case "approved":
      if (action.kind !== "approve" || action.revision.nonce !== event.nonce) return build;
      return { ...build, approval: event, head: event.base };
    case "branched":
      if (action.kind !== "branch") return build;
      return { ...build, start: event.head, head: event.head, ignored: event.ignored };
    case "gates-ran":
      return gatesRan(build, action, event);
    case "acted": {
      if (action.kind !== "work") return build;
      const actions = [...work.actions, event.action].slice(-MAX_ACTIONS);
      return { ...build, work: { ...work, actions } };
    }
    case "reported":
      return action.kind === "work" ? { ...build, work: { ...work, notes: event.notes } } : build;
    case "commit-refused":
      if (action.kind !== "commit") return build;
      return { ...build, work: { actions: [], refusals: [...work.refusals, event.output] } };
    case "committed":
      return action.kind === "commit" ? committed(build, action, event.head) : build;
    case "phase-graded":
      return action.kind === "grade-phase" ? phaseGraded(build, event) : build;
    case "criteria-listed":
      return action.kind === "list-criteria" ? { ...build, criteria: event.criteria } : build;
    case "result-graded":
      return action.kind === "grade-result" ? resultGraded(build, event) : build;
    default:
      return build;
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
    case "carry-allowed":
      return { ...build, mayCarry: true };
    case "undone":
      return undone(build, event);
  }
  if (isOver(build)) return build;
  switch (event.type) {
    case "said":
      return said(build, event.text);
    case "stopped":
      return { ...build, stopped: event.reason };
    case "cancelled":
      return { ...build, cancelled: true };
    case "resumed": {
      const going = { ...build, stopped: undefined };
      return event.head && build.approval ? moveTo(going, event.head) : going;
    }
  }
  const after = complete(build, next(build), event);
  return after === build ? build : { ...after, answers: {} };
}
