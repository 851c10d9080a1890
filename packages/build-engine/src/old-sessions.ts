// Opens a session in which version 1 ran a build. It held the build's turns, and lent its own model
// and tools to the build.
import type { ContextEvent, ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { find, modelName, modelRef, THINKING_LEVELS } from "@pi-thrift/core";
import { recordSwap } from "@pi-thrift/extension-kit/swap/wanted";
import * as v from "valibot";
import { LOAN_ENTRY, REPORT_MESSAGE, ROLE_MESSAGE } from "./names.ts";

const Loan = v.object({
  version: v.literal(1),
  model: v.optional(v.string()),
  thinking: v.picklist(THINKING_LEVELS),
  tools: v.array(v.string()),
});

/** A build's turns are left out of the user's requests, and its report stands for them. */
export function withoutBuilds(messages: ContextEvent["messages"]): ContextEvent["messages"] {
  let inside = false;
  return messages.filter((message) => {
    const type = message.role === "custom" ? message.customType : undefined;
    if (type === ROLE_MESSAGE) inside = true;
    else if (message.role === "user" || type === REPORT_MESSAGE) inside = false;
    return !inside || message.role === "bashExecution";
  });
}

/** For a session that was killed while a build had its model and tools. */
export async function giveBack(pi: ExtensionAPI, ctx: ExtensionContext): Promise<void> {
  const entry = ctx.sessionManager
    .getBranch()
    .findLast((each) => each.type === "custom" && each.customType === LOAN_ENTRY);
  if (entry?.type !== "custom" || !v.is(Loan, entry.data)) return;
  const loan = entry.data;
  pi.setActiveTools(loan.tools);
  if (loan.model && !(ctx.model && modelName(ctx.model) === loan.model)) {
    const { provider, id } = modelRef(loan.model);
    const model = ctx.modelRegistry.find(provider, id);
    if (!model || !(await pi.setModel(model))) {
      // The conversation is left on a role's model, which the user never chose for it.
      recordSwap(pi, loan.model);
      find(pi.events, "modelGuard")?.review(ctx);
    }
  }
  pi.setThinkingLevel(loan.thinking);
  pi.appendEntry(LOAN_ENTRY, { version: 1, returned: true });
}
