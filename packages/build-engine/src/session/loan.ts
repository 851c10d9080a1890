// A build borrows the session's model and tools. What it took is written in the session first,
// so that it is given back even after a kill.
import type { Api, Model } from "@mariozechner/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { find, modelName, modelRef, THINKING_LEVELS, UserError } from "@pi-thrift/core";
import { recordSwap } from "@pi-thrift/extension-kit/swap/wanted";
import * as v from "valibot";
import { LOAN_ENTRY, PLAN_TOOL, RECALL_TOOL, STEP_TOOL } from "../names.ts";

const Loan = v.object({
  version: v.literal(1),
  model: v.optional(v.string()),
  thinking: v.picklist(THINKING_LEVELS),
  tools: v.array(v.string()),
});
type Loan = v.InferOutput<typeof Loan>;

function openLoan(ctx: ExtensionContext): Loan | undefined {
  const entry = ctx.sessionManager
    .getBranch()
    .findLast((each) => each.type === "custom" && each.customType === LOAN_ENTRY);
  return entry?.type === "custom" && v.is(Loan, entry.data) ? entry.data : undefined;
}

async function select(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  model: Model<Api>,
): Promise<boolean> {
  return (ctx.model && modelName(ctx.model) === modelName(model)) || pi.setModel(model);
}

/** `tools` chooses the role's tools, given the user's own. */
export async function borrow(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  model: Model<Api>,
  tools: (own: string[]) => string[],
): Promise<void> {
  let loan = openLoan(ctx);
  if (!loan) {
    const own = pi.getActiveTools().filter((name) => name !== PLAN_TOOL && name !== STEP_TOOL);
    loan = {
      version: 1,
      model: ctx.model && modelName(ctx.model),
      thinking: pi.getThinkingLevel(),
      tools: own,
    };
    pi.appendEntry(LOAN_ENTRY, loan);
  }
  // Context shaping turns its tool on and off as the model changes, so that one stays as it is.
  const recall = pi.getActiveTools().filter((name) => name === RECALL_TOOL);
  pi.setActiveTools([...tools(loan.tools.filter((name) => name !== RECALL_TOOL)), ...recall]);
  if (!(await select(pi, ctx, model))) {
    throw new UserError(
      `There is no key for ${modelName(model)}. Run /login, or name another model in "roles".`,
    );
  }
}

export async function giveBack(pi: ExtensionAPI, ctx: ExtensionContext): Promise<void> {
  const loan = openLoan(ctx);
  if (!loan) return;
  pi.setActiveTools(loan.tools);
  const ref = loan.model === undefined ? undefined : modelRef(loan.model);
  const model = ref && ctx.modelRegistry.find(ref.provider, ref.id);
  const returned = model && (await select(pi, ctx, model));
  if (loan.model && !returned) {
    // The conversation is left on a role's model, which the user never chose for it.
    recordSwap(pi, loan.model);
    find(pi.events, "modelGuard")?.review(ctx);
  }
  pi.setThinkingLevel(loan.thinking);
  pi.appendEntry(LOAN_ENTRY, { version: 1, returned: true });
}
