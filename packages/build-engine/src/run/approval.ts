// The checkpoint: whoever answers first, at the screen or on the phone, decides on this revision.

import { UserError } from "@pi-thrift/core";
import { plainLine, plural } from "@pi-thrift/extension-kit";
import type { EventOf } from "../engine/events.ts";
import type { Revision } from "../engine/state.ts";
import { Paused } from "../errors.ts";
import { approvedGates, rememberGates } from "../repo/approved-gates.ts";
import { freeBranchName, requireBuildable, uncommitted } from "../repo/worktree.ts";
import { type PlanDecision, showCheckpoint } from "../screens/checkpoint.ts";
import { planText } from "../screens/plan.ts";
import type { BuildDeps, Run } from "./deps.ts";

const CARRY = "Carry them, as a first commit on the build's branch";

type Approver = EventOf<"approved">["by"];

/** Whether there are uncommitted changes, which the user has agreed to carry. Throws if they have not. */
export async function askToCarry(
  { ctx, repo, signal }: BuildDeps,
  onAsk?: (question: string) => void,
): Promise<boolean> {
  const paths = await uncommitted(repo);
  if (paths.length === 0) return false;
  const found = `There are uncommitted changes in ${plural(paths.length, "path")} (${plainLine(paths.join(", "), 120)}).`;
  if (ctx.hasUI) onAsk?.(found);
  const choice = ctx.hasUI ? await ctx.ui.select(found, [CARRY, "Stop"], { signal }) : undefined;
  signal.throwIfAborted();
  if (choice !== CARRY) throw new UserError(`${found} Commit them first.`);
  return true;
}

async function approve(run: Run, { plan, nonce }: Revision, by: Approver): Promise<void> {
  const { repo } = run;
  const { previous, gates: given } = run.build.opening;
  const { branch: current, head: base } = await requireBuildable(repo);
  // --yes approves a plan unseen, which is not enough to run a stranger's or a model's commands.
  if (by !== "flag") await rememberGates(repo.stateDir, plan.gates);
  const allowed = given?.from === "user" ? given.commands : approvedGates(repo.stateDir);
  const gates = plan.gates.filter((gate) => allowed.includes(gate));
  const { branch, origin } =
    previous?.branch === current
      ? previous
      : { branch: await freeBranchName(repo, plan.title), origin: current };
  run.record({ type: "approved", nonce, by, branch, origin, base, gates });
}

async function decide(run: Run, { plan, nonce }: Revision): Promise<[PlanDecision, Approver]> {
  const { ctx, phone } = run;
  const decided = new AbortController();
  const signal = AbortSignal.any([run.signal, decided.signal]);
  const text = planText(run.build);
  const tapped = phone.askApproval(`Plan ready: ${plan.title}`, text, nonce, signal);
  try {
    if (!ctx.hasUI) {
      run.display.note(phone.canApprove ? `${text}\n\nWaiting for approval from the phone.` : text);
      return [{ kind: (await tapped) ?? "later" }, "phone"];
    }
    const atScreen = showCheckpoint(ctx, run.build, signal).then(
      (decision): [PlanDecision, Approver] => [decision, "user"],
    );
    const onPhone = tapped.then((kind): [PlanDecision, Approver] | typeof atScreen =>
      kind ? [{ kind }, "phone"] : atScreen,
    );
    return await Promise.race([atScreen, onPhone]);
  } finally {
    decided.abort();
  }
}

export async function checkpoint(run: Run, revision: Revision): Promise<void> {
  if (run.yes || run.build.opening.yes) {
    run.display.note(planText(run.build));
    return approve(run, revision, "flag");
  }
  const [decision, by] = await decide(run, revision);
  run.signal.throwIfAborted();
  if (decision.kind === "approve") await approve(run, revision, by);
  else if (decision.kind === "change") run.record({ type: "said", text: decision.text });
  else if (decision.kind === "cancel") run.record({ type: "cancelled" });
  else throw new Paused("The plan is waiting for approval.");
}
