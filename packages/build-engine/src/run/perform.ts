// Does one action, and asks the user for help if its role gets stuck.
import { plainLine } from "@pi-thrift/extension-kit";
import type { BuildAction } from "../engine/next.ts";
import { Paused, Stuck } from "../errors.ts";
import { checkpoint } from "./approval.ts";
import { chooseBase } from "./base.ts";
import type { ActionDeps } from "./deps.ts";
import { runGates, takeBaseline } from "./gates.ts";
import { gradePhase, gradePlan, gradeResult, listCriteria } from "./judging.ts";
import { land, publish } from "./landing.ts";
import { writePlan } from "./planning.ts";
import { work } from "./step.ts";

const [AGAIN, HINT, STOP] = ["Try again", "Give it a hint", "Stop here"];

function dispatch(deps: ActionDeps, action: BuildAction, yes: boolean): Promise<void> {
  switch (action.kind) {
    case "base":
      return chooseBase(deps);
    case "baseline":
      return takeBaseline(deps);
    case "plan":
      return writePlan(deps);
    case "grade-plan":
      return gradePlan(deps, action.revision.plan);
    case "approve":
      return checkpoint(deps, action.revision, yes);
    case "publish":
      return publish(deps, deps.log);
    case "work":
      return work(deps, action);
    case "land":
      return land(deps, deps.log, action.task);
    case "gates":
      return runGates(deps);
    case "grade-phase":
      return gradePhase(deps, action.phase);
    case "list-criteria":
      return listCriteria(deps);
    case "grade-result":
      return gradeResult(deps);
  }
}

/** Returns if the user wants the role to have another go. */
async function askForHelp({ ctx, signal, log }: ActionDeps, problem: string): Promise<void> {
  const choice = await ctx.ui.select(plainLine(problem), [AGAIN, HINT, STOP], { signal });
  if (choice === HINT) {
    const text = (await ctx.ui.input("Your hint", undefined, { signal }))?.trim();
    if (text) log.record({ type: "said", text });
  } else if (choice !== AGAIN) throw new Paused(problem);
}

/** `yes` is true if this run was started with --yes. */
export async function perform(deps: ActionDeps, action: BuildAction, yes: boolean): Promise<void> {
  try {
    await dispatch(deps, action, yes);
  } catch (error) {
    if (!(error instanceof Stuck) || deps.signal.aborted) throw error;
    const where = "task" in action ? ` It was on "${action.task.title}".` : "";
    const problem = error.message + where;
    if (!deps.ctx.hasUI) throw new Stuck(problem, { cause: error });
    void deps.phone.push("needed", "The build needs you", problem);
    await deps.dialog(() => askForHelp(deps, problem));
  }
}
