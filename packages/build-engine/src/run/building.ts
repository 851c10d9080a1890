// The work on the branch: making it, a step, a commit, the gates.
import { getShellConfig } from "@mariozechner/pi-coding-agent";
import { plainLine } from "@pi-thrift/extension-kit";
import * as v from "valibot";
import type { Config } from "../config.ts";
import type { GateResult } from "../engine/events.ts";
import type { Task } from "../engine/next.ts";
import { Stuck } from "../errors.ts";
import { conform } from "../models/reply.ts";
import { STEP_TOOL } from "../names.ts";
import {
  CommitRefused,
  commitAll,
  enterBranch,
  keepStaged,
  placeOf,
  requirePlace,
} from "../repo/commits.ts";
import { runGate } from "../repo/gates.ts";
import type { GitOptions } from "../repo/git.ts";
import { ignoredPaths, uncommitted } from "../repo/worktree.ts";
import { builderBrief } from "../session/briefs.ts";
import { blockReason } from "../session/protect.ts";
import { runRole } from "../session/run-role.ts";
import { askToCarry } from "./approval.ts";
import type { BuildDeps, Run } from "./deps.ts";

const COMMIT_TRIES = 3;
const CHANGING_TOOLS = ["write", "edit", "bash", "powershell"];

const StepReport = v.object({
  notes: v.pipe(
    v.nullish(v.string(), ""),
    v.transform((notes) => plainLine(notes, 600)),
  ),
  blocked: v.pipe(
    v.optional(v.unknown(), false),
    v.transform((flag) => flag === true || flag === "true"),
  ),
});

/** For git commands that run the user's hooks. */
export function limitsOf({ signal, config }: BuildDeps): GitOptions {
  return { signal, timeoutMs: config.gateSeconds * 1000 };
}

function commit(
  run: Run,
  message: Parameters<typeof commitAll>[1],
  head = run.build.head,
): Promise<string> {
  return commitAll({ ...placeOf(run), head }, message, limitsOf(run));
}

export async function makeBranch(run: Run): Promise<void> {
  // The plan may have been approved from the phone, with no one at the screen.
  const call = (question: string): void =>
    void run.phone.push("needed", "The build needs you", question);
  if (!run.build.mayCarry && (await askToCarry(run, call))) run.record({ type: "carry-allowed" });
  const ignored = await ignoredPaths(run.repo);
  await enterBranch(placeOf(run), limitsOf(run));
  const parent = await keepStaged(placeOf(run), limitsOf(run));
  const subject = "Carry uncommitted changes from before the build";
  const head = await commit(run, { purpose: "carry", subject }, parent);
  run.record({ type: "branched", head, ignored });
}

/** Pi's shell tools get Pi's whole environment, and no time limit: a server would run for ever. */
function confine(input: { command: unknown }, tool: string, config: Config): void {
  const { tokenEnv } = config.notify;
  const unset = tool === "powershell" ? `$env:${tokenEnv} = $null` : `unset ${tokenEnv}`;
  if (tokenEnv) input.command = `${unset}; ${input.command}`;
  const asked = Number(Object(input).timeout) || Number.POSITIVE_INFINITY;
  Object.assign(input, { timeout: Math.min(asked, config.gateSeconds) });
}

export async function work(run: Run, task: Task): Promise<void> {
  const [changed] = await Promise.all([uncommitted(run.repo), requirePlace(placeOf(run))]);
  let obstacle: string | undefined;
  await runRole(run, {
    role: "builder",
    title: task.title,
    tool: STEP_TOOL,
    tools: (own) => own,
    brief: (tokens) => builderBrief(run.build, task, changed, tokens),
    acceptsText: false,
    async blockReason(tool, input) {
      if (!CHANGING_TOOLS.includes(tool)) return undefined;
      // A switch in another terminal would otherwise put the builder's edits on the user's branch.
      await requirePlace(placeOf(run));
      const reason = await blockReason(run, input);
      if (!reason && "command" in input) confine(input, tool, run.config);
      return reason;
    },
    onCalled(tool, input) {
      if (!CHANGING_TOOLS.includes(tool)) return;
      const { path, command } = Object(input);
      run.record({ type: "acted", action: plainLine(`${tool} ${command ?? path}`, 160) });
    },
    parse: (input) => conform(StepReport, input),
    onReport({ notes, blocked }) {
      if (blocked) obstacle = notes;
      else run.record({ type: "reported", notes });
    },
  });
  if (obstacle !== undefined) throw new Stuck(`The builder cannot go on: ${obstacle}`);
}

export async function commitStep(run: Run, task: Task, notes: string): Promise<void> {
  // A commit-msg hook may refuse the step's title, and the builder is then asked for a message.
  const given = run.build.work.refusals.length > 0 && /^Message: *(.+)/i.exec(notes)?.[1];
  const message = given ? { subject: given } : { subject: task.title, body: notes };
  try {
    const head = await commit(run, { purpose: "step", ...message });
    run.record({ type: "committed", head });
  } catch (error) {
    if (!(error instanceof CommitRefused)) throw error;
    run.record({ type: "commit-refused", output: error.output });
    if (run.build.work.refusals.length % COMMIT_TRIES === 0) throw new Stuck(error.message);
  }
}

export function tryGate(deps: BuildDeps, command: string): Promise<GateResult> {
  const options = { cwd: deps.ctx.cwd, env: deps.repo.env, ...limitsOf(deps) };
  return runGate(command, getShellConfig().shell, options);
}

async function gateRound(
  run: Run,
  parent: string,
): Promise<{ results: GateResult[]; head: string }> {
  const results: GateResult[] = [];
  for (const command of run.build.approval?.gates ?? []) {
    run.display.detail(command);
    results.push(await tryGate(run, command));
  }
  // What was checked is the working tree, so the branch must hold exactly that.
  const subject = "Keep what changed while the gates ran";
  return { results, head: await commit(run, { purpose: "gates", subject }, parent) };
}

export async function runGates(run: Run): Promise<void> {
  const { head, baseline } = run.build;
  await requirePlace(placeOf(run));
  const first = await gateRound(run, head);
  // A file that changed after a gate had read it is unchecked. One that changes again is their output.
  const stale = baseline && first.head !== head;
  run.record({ type: "gates-ran", ...(stale ? await gateRound(run, first.head) : first) });
}
