// Reads the events of version 1, which ran one step at a time in the user's own folder. A log holds
// only events that took effect, so none is checked for being due.
import * as v from "valibot";
import { apply, based, planGraded, planned, said } from "./apply.ts";
import { Approver, COMMON_EVENTS, event, GateResult, Review, Unjudged, Verdict } from "./events.ts";
import {
  advance,
  brokenGates,
  changeWork,
  landed,
  moveTo,
  phaseGraded,
  resultGraded,
  undone,
  withBaseline,
  withGates,
} from "./progress.ts";
import { type Build, workOn } from "./state.ts";
import { queuedTasks } from "./tasks.ts";

const text = v.string();
const texts = v.array(text);

export const EventV1 = v.variant("type", [
  ...COMMON_EVENTS,
  event("carry-allowed", {}),
  event("approved", {
    nonce: text,
    by: Approver,
    branch: text,
    origin: v.nullable(text),
    base: text,
    gates: texts,
  }),
  event("branched", { head: text }),
  event("gates-ran", { results: v.array(GateResult), head: text }),
  event("acted", { action: text }),
  event("reported", { notes: text }),
  event("commit-refused", { output: text }),
  event("committed", { head: text }),
  event("phase-graded", { review: v.union([Review, Unjudged]) }),
  event("criteria-listed", { criteria: v.union([v.object({ texts }), Unjudged]) }),
  event("result-graded", { verdict: v.union([Verdict, Unjudged]) }),
  event("undone", { head: text }),
]);
type EventV1 = v.InferOutput<typeof EventV1>;

function startAt(build: Build, commit: string, origin = build.base?.origin ?? null): Build {
  return based(build, { commit, origin, isSnapshot: false, setup: [] });
}

/** The gates' output and an undo were commits of their own, which go with the step before. */
function extendTo(build: Build, head: string): Build {
  const undoable = build.undoable.map((each, at, all) =>
    at === all.length - 1 && each.to === build.head ? { ...each, to: head } : each,
  );
  return { ...build, head, undoable };
}

function applyV1(build: Build, event: EventV1): Build {
  const [task] = queuedTasks(build);
  const id = task?.id ?? "";
  const { actions, refusals } = workOn(build, id);
  switch (event.type) {
    case "planned":
      return planned(build, { plan: event.plan, nonce: event.nonce });
    case "plan-graded":
      return planGraded(build, event);
    case "said":
      return said(build, event.text);
    case "carry-allowed":
      return { ...build, inUserFolder: { ...build.inUserFolder, mayCarry: true } };
    case "approved": {
      const { nonce, by, gates, branch } = event;
      const inUserFolder = { ...build.inUserFolder, branch };
      const approval = { nonce, by, gates, setup: [] };
      return startAt({ ...build, approval, inUserFolder }, event.base, event.origin);
    }
    case "branched": {
      const published = { branch: build.inUserFolder?.branch ?? "", head: event.head };
      return startAt({ ...build, published }, event.head);
    }
    case "gates-ran":
      if (build.baseline) return withGates(extendTo(build, event.head), event.results);
      return withBaseline(startAt(build, event.head), event.results);
    case "acted":
      return changeWork(build, id, { actions: [...actions, event.action] });
    case "reported":
      return changeWork(build, id, { notes: event.notes });
    case "commit-refused": {
      const refused = { actions: [], notes: undefined, refusals: [...refusals, event.output] };
      return changeWork(build, id, refused);
    }
    case "committed":
      return task ? landed(build, task, event.head) : build;
    case "phase-graded":
      return phaseGraded(build, event.review, brokenGates(build, false));
    case "criteria-listed":
      return { ...build, criteria: event.criteria };
    case "result-graded":
      return resultGraded(build, event.verdict, 0);
    case "undone":
      return extendTo({ ...undone(build), work: {} }, event.head);
    case "stopped":
      return { ...build, stopped: event.reason };
    case "cancelled":
      return { ...build, cancelled: true };
    case "resumed": {
      const going = { ...build, stopped: undefined };
      if (!event.head || !build.approval) return going;
      return build.baseline ? moveTo(going, event.head) : startAt(going, event.head);
    }
    default:
      return apply(build, event);
  }
}

export function migrate(opened: Build, events: EventV1[]): Build {
  const replayed = events.reduce(applyV1, { ...opened, inUserFolder: {} });
  const { published, head, progress } = replayed;
  const build = { ...replayed, answers: {}, published: published && { ...published, head } };
  // Gates that ran in the user's folder do not count towards a verdict that is still to come.
  const hasEnded = progress.exhausted || progress.verdict || build.cancelled;
  return hasEnded ? build : advance(build, { gates: undefined });
}
