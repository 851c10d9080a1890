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
  /** Equal to the number of phases once only the final verdict is left. */
  phase: number;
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
  /** A phase has used its fix rounds and is still wrong. */
  exhausted?: boolean;
}

/** The step in hand, until it is committed. */
interface StepWork {
  actions: string[];
  notes?: string;
  refusals: string[];
}

export interface Build {
  opening: BuildRequest;
  revisions: Revision[];
  /** Why the latest plan is to be written again. */
  replan?: { change: string } | { gaps: string[] };
  mayReplanForGaps: boolean;
  /** The index of the revision that the user last asked to have changed. */
  changedFrom?: number;
  /** What the user has added to the request, in order. */
  remarks: string[];
  mayCarry: boolean;
  approval?: EventOf<"approved">;
  /** The commit that the work starts from, after any changes that were carried. */
  start?: string;
  /** Where HEAD must be. */
  head: string;
  ignored: string[];
  baseline?: GateResult[];
  progress: Progress;
  work: StepWork;
  /** Where each committed step began. */
  undoable: { progress: Progress; head: string }[];
  /** The requirements as the judge, who never saw the plan's, drew them from the request. */
  criteria?: Judged<{ texts: string[] }>;
  answers: Record<string, string>;
  changes?: Changes;
  usage: Record<string, { requests: number; input: number; output: number }>;
  waitedMs: number;
  stopped?: string;
  cancelled: boolean;
}

export function newStepWork(): StepWork {
  return { actions: [], refusals: [] };
}

export function open(opening: BuildRequest): Build {
  return {
    opening,
    revisions: [],
    mayReplanForGaps: true,
    remarks: [],
    mayCarry: false,
    head: "",
    ignored: [],
    progress: {
      phase: 0,
      step: 0,
      phaseStart: "",
      fixRounds: 0,
      done: [],
      neverGreen: [],
      grades: [],
    },
    work: newStepWork(),
    undoable: [],
    answers: {},
    usage: {},
    waitedMs: 0,
    cancelled: false,
  };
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
