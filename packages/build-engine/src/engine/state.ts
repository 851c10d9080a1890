// What is known of a build at one moment.
import type {
  BuildRequest,
  Changes,
  EventOf,
  GateResult,
  Judged,
  Review,
  Verdict,
} from "./events.ts";
import type { Plan } from "./plan.ts";

export interface Revision {
  plan: Plan;
  nonce: string;
  review?: Judged<Review>;
  /** The user wrote it, so it needs no review. */
  edited?: true;
}

/** Work that the judge or a gate has sent back. */
export interface Fix {
  findings: string[];
  gates: GateResult[];
}

export interface Done {
  title: string;
  notes: string;
}

/** How far the work has come. Undoing a step goes back to an earlier one of these. */
export interface Progress {
  /** The first phase that has not been accepted. */
  phase: number;
  /** How many of its steps are on the branch. */
  step: number;
  /** The commit that this phase's diff is taken from. */
  phaseStart: string;
  fixRounds: number;
  fix?: Fix;
  done: Done[];
  /** Results for the current commit alone. */
  gates?: GateResult[];
  /** Gates that have not been green since the baseline. */
  neverGreen: string[];
  /** By phase, one for each time it was graded. */
  grades: Judged<Review>[][];
  verdict?: Judged<Verdict>;
  /** Whether the current commit has changed nothing. */
  isEmpty?: boolean;
  /** The fix rounds are used up, and the work is still wrong. */
  exhausted?: boolean;
}

/** A task, until it is on the branch. */
export interface Work {
  /** A commit of its unfinished work. */
  saved?: string;
  actions: string[];
  notes?: string;
  refusals: string[];
  built?: { commit?: string };
  /** It did not go together with other work, so it waits for its turn. */
  conflicted?: true;
}

export interface Build {
  /** Counts the builds of a working tree. */
  number: number;
  opening: BuildRequest;
  base?: Omit<EventOf<"based">, "type">;
  revisions: Revision[];
  /** Why the latest plan is to be written again. */
  replan?: { change: string } | { gaps: string[] };
  mayReplanForGaps: boolean;
  /** The index of the revision that the user last asked to have changed. */
  changedFrom?: number;
  /** What the user has added to the request, in order. */
  remarks: string[];
  approval?: Omit<EventOf<"approved">, "type">;
  /** The last commit that has landed. */
  head: string;
  /** Where the branch was last put. It follows `head`. */
  published?: { branch: string; head: string };
  baseline?: GateResult[];
  progress: Progress;
  /** By task id. */
  work: Record<string, Work>;
  /** Where each landed task began, and the commit that it ended in. */
  undoable: { progress: Progress; from: string; to: string }[];
  /** The requirements as the judge, who never saw the plan's, drew them from the request. */
  criteria?: Judged<{ texts: string[] }>;
  answers: Record<string, string>;
  changes?: Changes;
  /** The models that wrote the code. */
  builders: string[];
  leftOut: string[];
  usage: Record<string, { requests: number; input: number; output: number }>;
  waitedMs: number;
  stopped?: string;
  cancelled: boolean;
  mergedInto?: string;
  discarded?: true;
  /** Until its first resume, for a build that version 1 ran in the user's own folder. */
  inUserFolder?: { branch?: string; mayCarry?: true };
}

export function open(opening: BuildRequest, number: number): Build {
  return {
    number,
    opening,
    revisions: [],
    mayReplanForGaps: true,
    remarks: [],
    head: "",
    progress: {
      phase: 0,
      step: 0,
      phaseStart: "",
      fixRounds: 0,
      done: [],
      neverGreen: [],
      grades: [],
    },
    work: {},
    undoable: [],
    answers: {},
    builders: [],
    leftOut: [],
    usage: {},
    waitedMs: 0,
    cancelled: false,
  };
}

export function workOn(build: Build, task: string): Work {
  return build.work[task] ?? { actions: [], refusals: [] };
}

/** What commands call a build: its branch without "build/", or its number until it has one. */
export function nameOf({ published, number }: Build): string {
  return published?.branch.replace(/^build[/-]/, "") ?? String(number);
}

/** The gates that may run. Unset while there may be others to come. */
export function gatesOf({ approval, base }: Build): string[] | undefined {
  return (approval ?? base)?.gates;
}

/** Whether the next check is of the whole result, which stands for the last phase's too. */
export function isLastPhase(build: Build): boolean {
  return build.progress.phase >= (planOf(build)?.phases.length ?? 0) - 1;
}

export function planOf(build: Build): Plan | undefined {
  return build.revisions.at(-1)?.plan;
}

/** Undefined where the judge was not asked, or gave no answer. */
export function answerOf<Answer extends object>(
  judged: Judged<Answer> | undefined,
): Answer | undefined {
  return judged && !("unjudged" in judged) ? judged : undefined;
}
