// The loop: asks the engine what is due, does it, and ends with the report.
import { messageOf } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { warn } from "@pi-thrift/extension-kit/output";
import { type BuildAction, next } from "../engine/next.ts";
import type { Ending } from "../engine/outcome.ts";
import { Cancelled, Paused, Stuck } from "../errors.ts";
import {
  changesSince,
  gradePhase,
  gradePlan,
  gradeResult,
  listCriteria,
} from "../judge/grading.ts";
import { placeOf, requirePlace } from "../repo/commits.ts";
import { reviewLines } from "../screens/report.ts";
import { giveBack } from "../session/loan.ts";
import { checkpoint } from "./approval.ts";
import { commitStep, makeBranch, runGates, work } from "./building.ts";
import type { Run } from "./deps.ts";
import { writePlan } from "./planning.ts";

const [AGAIN, HINT, STOP] = ["Try again", "Give it a hint", "Stop here"];

async function perform(run: Run, action: Exclude<BuildAction, { kind: "end" }>): Promise<void> {
  switch (action.kind) {
    case "plan":
      return writePlan(run);
    case "grade-plan":
      return run.record(await gradePlan(run, action.revision.plan));
    case "approve":
      return checkpoint(run, action.revision);
    case "branch":
      return makeBranch(run);
    case "baseline":
    case "gates":
      return runGates(run);
    case "work":
      return work(run, action.task);
    case "commit":
      return commitStep(run, action.task, action.notes);
    case "grade-phase": {
      const { phase } = run.build.progress;
      run.record(await gradePhase(run, action.phase));
      const [headline = "", ...findings] = reviewLines(run.build, phase);
      run.display.note(headline);
      return void run.phone.push("graded", headline, findings.join("\n") || "No findings.");
    }
    case "list-criteria":
      return run.record(await listCriteria(run));
    case "grade-result": {
      const graded = await gradeResult(run);
      // The verdict is on one commit, and must not be given to another.
      await requirePlace(placeOf(run));
      return run.record(graded);
    }
  }
}

/** Whether the user wants the stuck role to have another go. */
async function askForHelp(run: Run, { message }: Stuck): Promise<boolean> {
  const { ctx, signal } = run;
  if (!ctx.hasUI) return false;
  void run.phone.push("needed", "The build needs you", message);
  const choice = await ctx.ui.select(plainLine(message), [AGAIN, HINT, STOP], { signal });
  if (choice === HINT) {
    const text = (await ctx.ui.input("Your hint", undefined, { signal }))?.trim();
    if (text) run.record({ type: "said", text });
  } else if (choice !== AGAIN) throw new Paused(message);
  return true;
}

async function loop(run: Run): Promise<Ending> {
  for (;;) {
    const action = next(run.build);
    if (action.kind === "end") return action;
    run.signal.throwIfAborted();
    run.display.doing(action);
    try {
      await perform(run, action);
    } catch (error) {
      if (!(error instanceof Stuck && (await askForHelp(run, error)))) throw error;
    }
  }
}

/** Takes the build as far as it will go. `chosen` is true if the user stopped it themselves. */
export async function drive(run: Run): Promise<Ending & { chosen: boolean }> {
  const { pi, ctx, signal } = run;
  const complain = (error: unknown): void => warn(ctx, messageOf(error), "error");
  try {
    return { ...(await loop(run)), chosen: false };
  } catch (thrown) {
    const cause = signal.aborted ? signal.reason : thrown;
    const reason = messageOf(cause);
    try {
      run.record(cause instanceof Cancelled ? { type: "cancelled" } : { type: "stopped", reason });
    } catch (error) {
      if (messageOf(error) !== reason) complain(error);
    }
    const chosen = cause instanceof Paused;
    return run.build.cancelled
      ? { outcome: "cancelled", reasons: [], chosen }
      : { outcome: "blocked", reasons: [reason], chosen };
  } finally {
    run.display.close();
    await giveBack(pi, ctx).catch(complain);
    if (run.build.start) {
      await changesSince(run, run.build.start)
        .then(({ changes }) => run.record({ type: "measured", changes }))
        .catch(complain);
    }
  }
}
