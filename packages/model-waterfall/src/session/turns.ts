// Follows each turn through Pi's events, for a conversation that is on one of the user's plans.
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { isPool, modelName, type PlanResponse } from "@pi-thrift/core";
import { load } from "@pi-thrift/extension-kit";
import { restoreInToolCalls } from "@pi-thrift/secrets/hook";
import { PLANS, rungOfProvider } from "../plans.ts";
import type { Live } from "./live.ts";
import { placementIn } from "./placement.ts";
import type { WaterfallSession } from "./session.ts";

export function followTurns(pi: ExtensionAPI, current: () => WaterfallSession | undefined): void {
  let response: PlanResponse = {};

  function liveFor(ctx: ExtensionContext): Promise<Live> | undefined {
    const { model, modelRegistry, sessionManager } = ctx;
    const id = model && rungOfProvider(model.provider);
    if (!id) return undefined;
    const { keyVariables, needsNoLogin } = PLANS[id];
    const onPlan = isPool(model)
      ? placementIn(sessionManager.getBranch(), modelName(model))
      : keyVariables || needsNoLogin || modelRegistry.isUsingOAuth(model);
    return onPlan ? current()?.live() : undefined;
  }

  pi.on("input", async (_event, ctx) => {
    await current()?.noteTurn();
    if (ctx.isIdle()) await (await liveFor(ctx))?.conversation.beforeTurn(ctx);
  });
  // Another extension can start a turn with no input.
  pi.on("agent_start", () => current()?.noteTurn());

  pi.on("turn_start", () => {
    response = { sentAtMs: Date.now() };
  });
  pi.on("after_provider_response", ({ status, headers }) => {
    Object.assign(response, { status, headers });
  });
  // Over Codex's WebSocket, Pi's error keeps none of the refusal's code, reset or headers.
  pi.on("provider_stream_event", ({ data }) => {
    const { type, response: failed, headers = response.headers } = Object(data);
    const error = type === "error" ? data : type === "response.failed" && failed?.error;
    if (!error) return;
    const named = Object.entries(headers ?? {}).map(([name, it]) => [name.toLowerCase(), `${it}`]);
    Object.assign(response, { headers: Object.fromEntries(named), body: JSON.stringify(error) });
  });
  pi.on("message_end", async ({ message }, ctx) => {
    if (message.role !== "assistant") return undefined;
    const live = await liveFor(ctx);
    const reworded = await live?.conversation.onReply(ctx, message, response);
    // The turn does not wait for the snapshot, which fails if the session ends first.
    live?.refresh().catch(() => {});
    return reworded && { message: reworded };
  });
  pi.on("agent_before_settle", async ({ outcome, entries }, ctx) => {
    if (outcome !== "error" || !(await (await liveFor(ctx))?.conversation.goesOn(ctx))) {
      return undefined;
    }
    const refusal = ctx.sessionManager
      .getBranch()
      .findLast((entry) => entry.type === "message" && entry.message.role === "assistant");
    if (!refusal) return undefined;
    // With the refusal out of the way, the request is the one that was refused.
    const omit = { type: "context_edit" as const, targetId: refusal.id, replacement: null };
    return { entries: [...entries, omit], continue: true };
  });

  restoreInToolCalls(pi);
  pi.on("context_with_system", async ({ messages }, ctx) => {
    const { model, sessionManager } = ctx;
    const id = model && rungOfProvider(model.provider);
    // A pool does all this for each of its members.
    if (!id || isPool(model)) return undefined;
    const placement = placementIn(sessionManager.getBranch(), modelName(model));
    const masks = PLANS[id].freeTerms === true;
    if (!placement || !(placement.moved || masks)) return undefined;
    const { handOverTo } = await load(() => import("./history.ts"));
    return { messages: await handOverTo(pi, ctx, model, messages, masks) };
  });
}
