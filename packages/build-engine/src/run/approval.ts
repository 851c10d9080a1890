// The checkpoint: whoever answers first, at the screen or on the phone, decides on this revision.
import { say, warn } from "@pi-thrift/extension-kit/output";
import type { EventOf } from "../engine/events.ts";
import type { Revision } from "../engine/state.ts";
import { Paused } from "../errors.ts";
import { approvedGates, rememberGates } from "../repo/approved-gates.ts";
import { type PlanDecision, showCheckpoint } from "../screens/checkpoint.ts";
import { type PlanView, planText } from "../screens/plan.ts";
import { mayRun } from "./base.ts";
import type { ActionDeps } from "./deps.ts";

type Approver = EventOf<"approved">["by"];
type Decided = [PlanDecision, Approver];

async function approve(
  { ctx, repo, log }: ActionDeps,
  { plan, nonce }: Revision,
  by: Approver,
): Promise<void> {
  const { gates: given, setup: wanted } = log.build.opening;
  // --yes approves a plan unseen, which is not enough to run a stranger's or a model's commands.
  if (by !== "flag")
    await rememberGates(repo.stateDir, [...plan.gates, ...(wanted?.commands ?? [])]);
  const own = given?.from === "user" ? given.commands : [];
  const allowed = [...own, ...approvedGates(repo.stateDir)];
  const gates = plan.gates.filter((gate) => allowed.includes(gate));
  const setup = wanted && mayRun(repo, wanted) ? wanted.commands : [];
  if (wanted && setup.length === 0)
    warn(ctx, "No one has approved this project's setup, so it is not run.");
  log.record({ type: "approved", nonce, by, gates, setup });
}

async function decide(deps: ActionDeps, view: PlanView, revision: Revision): Promise<Decided> {
  const { ctx, phone, dialog } = deps;
  const decided = new AbortController();
  const signal = AbortSignal.any([deps.signal, decided.signal]);
  const text = planText(view);
  const title = `Plan ready: ${revision.plan.title}`;
  const tapped = phone.askApproval(title, text, revision.nonce, signal);
  try {
    if (!ctx.hasUI) {
      say(ctx, phone.canApprove ? `${text}\n\nWaiting for approval from the phone.` : text);
      return [{ kind: (await tapped) ?? "later" }, "phone"];
    }
    const atScreen = dialog(() => showCheckpoint(ctx, view, signal)).then(
      (decision): Decided => [decision, "user"],
    );
    const onPhone = tapped.then((kind): Decided | typeof atScreen =>
      kind ? [{ kind }, "phone"] : atScreen,
    );
    return await Promise.race([atScreen, onPhone]);
  } finally {
    decided.abort();
  }
}

/** `yes` is true if this run was started with --yes. */
export async function checkpoint(
  deps: ActionDeps,
  revision: Revision,
  yes: boolean,
): Promise<void> {
  const { ctx, log, signal } = deps;
  const view = { ...log.build, setup: log.build.opening.setup?.commands };
  if (yes || log.build.opening.yes) {
    say(ctx, planText(view));
    return approve(deps, revision, "flag");
  }
  const [decision, by] = await decide(deps, view, revision);
  signal.throwIfAborted();
  if (decision.kind === "approve") await approve(deps, revision, by);
  else if (decision.kind === "change") log.record({ type: "said", text: decision.text });
  else if (decision.kind === "edit")
    log.record({ type: "edited", plan: decision.plan, nonce: crypto.randomUUID() });
  else if (decision.kind === "cancel") log.record({ type: "cancelled" });
  else throw new Paused("The plan is waiting for approval.");
}
