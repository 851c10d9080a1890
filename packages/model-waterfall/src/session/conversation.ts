// Carries a conversation on when its plan runs out, and back when a better one resets.
import type { AssistantMessage } from "@mariozechner/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { isPool, modelName, modelRef, type PlanResponse } from "@pi-thrift/core";
import { say, warn } from "@pi-thrift/extension-kit/output";
import { errorFor } from "@pi-thrift/extension-kit/pi/errors";
import { piFlags } from "@pi-thrift/extension-kit/pi/process";
import { unchosenModel } from "@pi-thrift/extension-kit/swap/callers";
import { PLANS, type RungId } from "../plans.ts";
import type { Choice } from "../rungs/check.ts";
import { rungOf } from "../rungs/order.ts";
import type { Passed } from "../rungs/passed.ts";
import { askToGoBack, askWhenSpent, waitForReset } from "../screens/questions.ts";
import type { Quotas } from "../spent/quotas.ts";
import { continueQuestion, markText, refusalText, whatFollows } from "../spent/when-spent.ts";
import type { Mark } from "../usage/marks.ts";
import { type Placement, placementIn, recordPlacement } from "./placement.ts";

export interface Conversation {
  /** Before a prompt is sent: leaves a plan that is known to be spent, or goes back to a better one. */
  beforeTurn(ctx: ExtensionContext): Promise<void>;
  /** Gives a spent plan's error in plain words, which Pi does not retry. */
  onReply(
    ctx: ExtensionContext,
    reply: AssistantMessage,
    response: PlanResponse,
  ): Promise<AssistantMessage | undefined>;
  /** When Pi's run has ended: whether the refused request is to be made again. */
  goesOn(ctx: ExtensionContext): Promise<boolean>;
}

export interface ConversationDeps {
  pi: ExtensionAPI;
  quotas: Quotas;
  ended: AbortSignal;
  /** The session's entries when it started. */
  entryCount: number;
  onMoved(choice: Choice): Promise<void>;
}

export function createConversation(deps: ConversationDeps): Conversation {
  const { pi, quotas, ended } = deps;
  const { whenSpent } = quotas.settings;
  let refused: { id: RungId; mark: Mark } | undefined;
  /** Since the last answer. However soon they say that they reset, each is asked once. */
  const tried = new Set<RungId>();
  /** The reset of the mark on which the user chose to stay, and whether that was in this turn. */
  let stayed: { untilMs: number; thisTurn: boolean } | undefined;

  function placementOf({ model, sessionManager }: ExtensionContext): Placement | undefined {
    return model && placementIn(sessionManager.getBranch(), modelName(model));
  }

  /** When the user picked the model in this session, if they did. */
  function pickedAtMs(ctx: ExtensionContext): number | undefined {
    const since = ctx.sessionManager.getEntries().slice(deps.entryCount);
    const change = since.findLast(({ type }) => type === "model_change");
    return change && !placementOf(ctx) ? Date.parse(change.timestamp) : undefined;
  }

  async function move(
    ctx: ExtensionContext,
    from: RungId,
    choice: Choice,
    passed: Passed[],
    news: string,
  ): Promise<boolean> {
    const left = { ...placementOf(ctx)?.left, ...(ctx.model && { [from]: modelName(ctx.model) }) };
    const { provider, id } = modelRef(left[choice.rung] ?? modelName(choice.model));
    const used = quotas.deps.findModel(provider, id);
    const model = used && rungOf(used, quotas.deps) === choice.rung ? used : choice.model;
    const level = quotas.deps.thinkingLevel(model);
    if (ended.aborted) return false;
    if (!(await pi.setModel(model).catch(() => false))) {
      warn(ctx, `Pi would not switch to ${modelName(model)}.`);
      return false;
    }
    pi.setThinkingLevel(level);
    recordPlacement(pi, { model: modelName(model), moved: true, passed, left });
    // In print mode stdout is for the answer.
    (ctx.hasUI ? say : warn)(ctx, `${news} ${PLANS[choice.rung].name} (${modelName(model)}).`);
    await deps.onMoved({ ...choice, model });
    return true;
  }

  /** True if a request can now be sent, on another rung or after a wait. */
  async function leave(ctx: ExtensionContext, id: RungId, mark: Mark): Promise<boolean> {
    const order = quotas.order();
    const { kind, untilMs } = mark;
    if (!order.includes(id) || (whenSpent === "stay" && kind === "spent")) return false;
    const others = order.filter((each) => each !== id && !tried.has(each));
    const found = await quotas.best(others);
    const { choice } = found;
    const byHand = pickedAtMs(ctx) !== undefined || piFlags().model;
    const chosenBy = placementOf(ctx) ? "waterfall" : byHand ? "user" : "default";
    let step: string = whatFollows({ whenSpent, kind, next: choice?.rung, chosenBy });
    const why = markText(id, mark, Date.now());
    if (step === "ask" && ctx.hasUI && !stayed?.thisTurn) {
      const question = {
        title: `${why} ${choice ? continueQuestion(choice.rung) : "No other rung is ready."}`,
        from: PLANS[id].name,
        to: choice && PLANS[choice.rung].name,
        untilMs: kind === "spent" ? untilMs : undefined,
      };
      step = await askWhenSpent(ctx, question, ended);
      if (step === "stay") stayed = { untilMs, thisTurn: true };
    }
    if (step === "wait") {
      tried.clear();
      return waitForReset(ctx, PLANS[id].name, untilMs, ended);
    }
    if (step !== "move" || !choice) return false;
    const earlier = placementOf(ctx)?.passed.filter(({ rung }) => tried.has(rung)) ?? [];
    const spent = [
      ...earlier,
      ...found.passed,
      ...(kind === "spent" ? [{ rung: id, untilMs }] : []),
    ];
    // A refusal is already on the screen.
    const news = ctx.hasUI && tried.has(id) ? "Continuing on" : `${why} Continuing on`;
    return move(ctx, id, choice, above(choice.rung, spent), news);
  }

  function above(id: RungId, passed: Passed[]): Passed[] {
    const order = quotas.order();
    const better = order.slice(0, Math.max(0, order.indexOf(id)));
    return better.flatMap((each) => passed.findLast(({ rung }) => rung === each) ?? []);
  }

  async function goBack(ctx: ExtensionContext, id: RungId, placement: Placement): Promise<void> {
    if (whenSpent === "stay" || (whenSpent === "ask" && !ctx.hasUI)) return;
    const { choice, passed } = await quotas.wayBack(placement.passed);
    if (passed === placement.passed || ended.aborted || !placementOf(ctx)) return;
    if (!choice) return recordPlacement(pi, { ...placement, passed });
    const names = { from: PLANS[id].name, to: PLANS[choice.rung].name };
    if (whenSpent === "switch" || (await askToGoBack(ctx, names, ended))) {
      await move(ctx, id, choice, above(choice.rung, passed), `${names.to} has reset. Back on`);
    } else if (!ended.aborted) {
      const rest = passed.filter(({ rung }) => rung !== choice.rung);
      recordPlacement(pi, { ...placement, passed: rest });
    }
  }

  return {
    async beforeTurn(ctx) {
      tried.clear();
      if (stayed) stayed.thisTurn = false;
      const id = ctx.model && rungOf(ctx.model, quotas.deps);
      if (!id || unchosenModel(pi, ctx)) return;
      const placement = placementOf(ctx);
      const mark =
        placement && ctx.model ? await quotas.checkLimit(id, ctx.model) : quotas.markOf(id);
      if (!mark) return placement && goBack(ctx, id, placement);
      // A user who picks a plan that is marked wants it tried.
      if (stayed?.untilMs === mark.untilMs || (pickedAtMs(ctx) ?? 0) > mark.atMs) return;
      await leave(ctx, id, mark);
    },
    async onReply(ctx, reply, response) {
      refused = undefined;
      if (reply.stopReason === "aborted") return undefined;
      const failed = reply.stopReason === "error";
      if (!failed) tried.clear();
      // The user may have picked another model since this request was sent.
      const model = quotas.deps.findModel(reply.provider, reply.model) ?? ctx.model;
      const id = model && rungOf(model, quotas.deps);
      if (!id) return undefined;
      const body = failed ? (response.body ?? reply.errorMessage ?? "") : undefined;
      const mark = await quotas.note(model, { ...response, body });
      // A pool has dealt with its members' refusals, and its errors say what Pi should do.
      if (!mark || (ctx.model && isPool(ctx.model))) return undefined;
      refused = { id, mark };
      tried.add(id);
      const plain = `${PLANS[id].name} cannot be used for now.`;
      return errorFor(reply, [refusalText(id, mark, Date.now()), plain], "stop");
    },
    async goesOn(ctx) {
      const last = refused;
      refused = undefined;
      if (!last || !ctx.model) return false;
      // The user has already moved on by hand.
      if (rungOf(ctx.model, quotas.deps) !== last.id) return true;
      return leave(ctx, last.id, last.mark);
    },
  };
}
