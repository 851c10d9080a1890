// Has the planner write a plan, in a checkout of the commit that the build starts from.
import { plainLine } from "@pi-thrift/extension-kit";
import { requestText } from "../engine/describe.ts";
import { planOf } from "../engine/state.ts";
import { runPlanner } from "../session/planner.ts";
import { type ActionDeps, sessionIn } from "./deps.ts";

export async function writePlan(deps: ActionDeps): Promise<void> {
  const { ctx, log, checkouts, phone, dialog } = deps;
  const { opening, replan, head } = log.build;
  const last = planOf(log.build);

  async function askUser(question: string, signal: AbortSignal): Promise<string | undefined> {
    const asked = plainLine(question, 500);
    void phone.push("needed", "The build needs you", asked);
    const answer = await dialog(() => ctx.ui.input(asked, "Esc lets it decide", { signal }));
    if (!answer?.trim()) return undefined;
    log.record({ type: "clarified", text: `Asked "${asked}", they said: ${answer.trim()}` });
    return answer.trim();
  }

  const checkout = await checkouts.take(head, deps.signal);
  try {
    const job = {
      request: requestText(log.build),
      gates: opening.gates?.commands,
      last: last && replan && { plan: last, ...replan },
      previousReport: opening.previous?.report,
      askUser: ctx.hasUI && !opening.yes ? askUser : undefined,
    };
    const plan = await runPlanner(job, sessionIn(deps, checkout));
    log.record({ type: "planned", plan, nonce: crypto.randomUUID() });
  } finally {
    checkouts.release(checkout);
  }
}
