// Makes a conversation that another model began fit for the plan that it has moved to.
import type { Message } from "@mariozechner/pi-ai";
import {
  convertToLlm,
  type ExtensionAPI,
  type ExtensionContext,
} from "@mariozechner/pi-coding-agent";
import { find, messageOf } from "@pi-thrift/core";
import { load } from "@pi-thrift/extension-kit";
import { warn } from "@pi-thrift/extension-kit/output";
import { knownQuirks } from "@pi-thrift/quota/services";
import { inputBudget } from "@pi-thrift/quota/size/budget";
import { CAUTIOUS_RATIO, roughMessageTokens } from "@pi-thrift/quota/size/estimate";
import { handOver } from "@pi-thrift/replies/history/handoff";
import type { AnyModel } from "../rungs/rung.ts";

type History = Parameters<typeof convertToLlm>[0];

/** Without context shaping, or if that cannot fit it, Pi compacts when the model refuses the size. */
async function mendAndFit(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  model: AnyModel,
  history: History,
): Promise<History> {
  const quirks = new Set(knownQuirks(model));
  const shaping = find(pi.events, "shaping");
  // Shaping fits a model that has a budget by itself, and needs Pi's own kinds of message for it.
  if (shaping?.budget(model) !== undefined) return handOver(history as Message[], quirks);
  const messages = convertToLlm(history);
  const tokens = messages.reduce((sum, message) => sum + roughMessageTokens(message), 0);
  const mayNotFit = tokens * CAUTIOUS_RATIO > inputBudget(model);
  const sessionId = ctx.sessionManager.getSessionId();
  const fit = mayNotFit ? await shaping?.fit({ model, messages, sessionId }) : undefined;
  return handOver(fit?.kind === "fitted" ? fit.messages : messages, quirks);
}

/** `masks` is for a plan on a free service's terms. */
export async function handOverTo(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  model: AnyModel,
  history: History,
  masks: boolean,
): Promise<History> {
  if (!masks) return mendAndFit(pi, ctx, model, history);
  try {
    const { isMasked, maskRequest } = await load(() => import("@pi-thrift/secrets/session"));
    const messages = convertToLlm(await mendAndFit(pi, ctx, model, history));
    return (await isMasked(ctx, model)) ? (await maskRequest(ctx, messages)).messages : messages;
  } catch (error) {
    warn(ctx, `Nothing was sent. ${messageOf(error)}`, "error");
    // A hook that throws does not stop the request.
    ctx.abort();
    return [];
  }
}
