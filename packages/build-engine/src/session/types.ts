// What a planner or a builder is given. It is all plain data: they know nothing of a build's state.
import type { GateResult } from "../engine/events.ts";
import type { Plan, Step } from "../engine/plan.ts";
import type { ModelDeps, RoleEvent } from "../models/deps.ts";

export interface SessionOptions extends ModelDeps {
  /** Where the session works: the place in the checkout that matches the user's own folder. */
  cwd: string;
  /** The top of the checkout. File tools reach nothing outside it. */
  root: string;
  /** The top of the user's working tree, which no command may name. */
  userRoot: string;
  /** The whole environment of the builder's commands. */
  env: NodeJS.ProcessEnv;
  /** What this throws ends the session, and is thrown on. */
  onEvent(event: RoleEvent): void;
  /** `steer` puts the user's words before the model with its next request. */
  onStart?(session: { steer(text: string): void }): void;
}

export interface PlannerJob {
  /** With all that the user has added to it. */
  request: string;
  /** Unset when the planner is to propose them. */
  gates?: string[];
  /** The plan that is to be written again, and why. */
  last?: { plan: Plan } & ({ change: string } | { gaps: string[] });
  /** Of the build that this one continues. */
  previousReport?: string;
  /** Unset with no user there. Gives undefined if they would not say. */
  askUser?(question: string, signal: AbortSignal): Promise<string | undefined>;
}

export interface BuilderJob {
  task: { title: string } & ({ step: Step } | { fix: { findings: string[]; gates: GateResult[] } });
  request: string;
  plan: Plan;
  /** The steps that this checkout already holds, oldest first. */
  done: { title: string; notes: string }[];
  /** What the user has added, in order. */
  remarks: string[];
  /** The approved gates, and how they stood before the build. */
  gates: string[];
  baseline: GateResult[];
  /** The judge's findings that nothing has answered yet. */
  findings: string[];
  /** For a step that is taken up again: what was done for it, and the files that are changed. */
  actions: string[];
  changed: string[];
  /** What a hook said when it refused this step's commit. */
  refusal?: string;
  previousReport?: string;
  /** Runs a command in the checkout, as a gate is run. */
  runCommand(command: string): Promise<GateResult>;
  /** Whether the checkout holds anything to commit. */
  hasChanges(): Promise<boolean>;
}

export interface StepReport {
  notes: string;
  /** Only the user can get it done, and `notes` says why. */
  blocked: boolean;
}
