// Follows each request from being fitted to being answered, whether it goes straight to a model
// or is one of a pool's attempts.
import type { Api, AssistantMessage, Message, Model } from "@mariozechner/pi-ai";
import { convertToLlm, type ExtensionContext } from "@mariozechner/pi-coding-agent";
import {
  type FitRequest,
  type FitResult,
  find,
  isPool,
  messageOf,
  modelName,
} from "@pi-thrift/core";
import { warn } from "@pi-thrift/extension-kit/output";
import type { HeaderMap } from "@pi-thrift/quota/refusals/headers";
import { inputBudget, lowest } from "@pi-thrift/quota/size/budget";
import { tokenRatio } from "@pi-thrift/quota/size/calibration";
import { isMasked } from "@pi-thrift/secrets/session";
import * as v from "valibot";
import { configuredBudget } from "../budgets.ts";
import { type Fold, requestsIn } from "../entries.ts";
import { createFileCheck } from "../history/file-check.ts";
import { type AgentMessages, kindsIn } from "../history/part.ts";
import { clampPayload, limitOf, outputRoom } from "../output-limit.ts";
import { createFitter, type Fit, type Fitter } from "../shaping/fitter.ts";
import { withoutRecall } from "../shaping/shape.ts";
import type { SessionDeps } from "./deps.ts";
import { createLineReader } from "./disk.ts";
import { withRoomForMasking } from "./masked-fit.ts";
import { createNotices } from "./notices.ts";
import { type FittedRequest, learnLimits, recordRequest, showSize } from "./record.ts";
import { createRecovery, type Recovery } from "./recovery.ts";

const Addressed = v.object({ model: v.string() });

export interface Requests {
  beforeRequest(
    messages: AgentMessages,
    ctx: ExtensionContext,
  ): Promise<{ messages: AgentMessages } | undefined>;
  fit(request: FitRequest): Promise<FitResult>;
  /** Notes that a payload is going out, and lowers its output to what its request leaves. */
  clampOutput(payload: unknown): object | undefined;
  onHeaders(headers: HeaderMap): void;
  /** Records the requests that went out, and gives the one that the reply answers, if ours. */
  onReply(reply: AssistantMessage): FittedRequest | undefined;
  recovery: Recovery;
  /** The request that the latest reply answers, unless shaping had no part in it. */
  last(): FittedRequest | undefined;
}

export function createRequests(deps: SessionDeps, folds: () => readonly Fold[]): Requests {
  const conversation = createFitter(deps.counter, createFileCheck(createLineReader()));
  const tellUser = createNotices();
  let seenLines: Map<string, number> | undefined;
  // Alone, a response has one request. A pool may fit several members, send to only some of them,
  // and go back to one that it fitted earlier.
  let prepared: FittedRequest[] = [];
  let sent: FittedRequest[] = [];
  let kindOf = kindsIn([]);
  /** Of the pool that the conversation's request went to. */
  let poolBudget: number | undefined;
  let headers: HeaderMap = {};
  let last: FittedRequest | undefined;
  /** The next request takes at most this much input, if it can. */
  let squeezeTokens: number | undefined;
  const recovery = createRecovery((tokens) => {
    squeezeTokens = tokens;
  });

  function seen(): Map<string, number> {
    seenLines ??= new Map(
      requestsIn(deps.context()?.sessionManager.getEntries() ?? []).flatMap(({ clipped = {} }) =>
        Object.entries(clipped),
      ),
    );
    return seenLines;
  }

  function prepare(request: FittedRequest): void {
    prepared.push(request);
    showSize(deps.context(), request);
  }

  async function fitWith(
    fitter: Fitter,
    model: Model<Api>,
    messages: Message[],
    budgetTokens: number,
    totalTokens: number,
    mayBeMasked = true,
  ): Promise<Fit> {
    const ctx = deps.context();
    const masked = ctx && mayBeMasked && (await isMasked(ctx, model));
    return (masked ? withRoomForMasking(fitter, ctx, deps.counter) : fitter)({
      model,
      messages,
      budgetTokens,
      ratio: tokenRatio(deps.ledger.read(), modelName(model), "o200k"),
      // Where output takes what the input leaves, even a small input needs an exact count.
      exactAboveTokens: Math.min(budgetTokens, totalTokens - model.maxTokens),
      cwd: deps.context()?.cwd ?? process.cwd(),
      kindOf,
      folds: fitter === conversation ? folds() : [],
      seen: seen(),
    });
  }

  async function fitAlone(model: Model<Api>, messages: Message[]): Promise<Fit> {
    const limit = limitOf(deps.ledger.read(), model, deps.budget(model));
    const totalTokens = lowest(limit.limitTokens, limit.presumedTokens, limit.windowTokens);
    const isFree = find(deps.pi.events, "freeModels")?.get(modelName(model)) !== undefined;
    const within = (tokens: number): Promise<Fit> =>
      fitWith(conversation, model, messages, tokens, totalTokens, isFree);
    const { budgetTokens, firmTokens } = limit;
    const wanted = lowest(budgetTokens, squeezeTokens);
    let fitted = await within(wanted);
    // A guess alone is no reason to send nothing.
    if (fitted.kind === "too-large" && wanted < firmTokens) fitted = await within(firmTokens);
    squeezeTokens = undefined;
    if (fitted.kind === "fitted") prepare({ model, budgetTokens, fitted, limit });
    return fitted;
  }

  function learnFrom({ model, fitted, limit }: FittedRequest, reply: AssistantMessage): void {
    if (!limit) return;
    const inputTokens = fitted.estimateTokens;
    const outputTokens = outputRoom(limit, inputTokens);
    const { countsOutput } = limit;
    const hasImages = fitted.parts.some(({ images }) => images > 0);
    const demand = { model: modelName(model), inputTokens, outputTokens, countsOutput, hasImages };
    learnLimits(deps, demand, reply, headers);
  }

  return {
    async beforeRequest(given, ctx) {
      const { model } = ctx;
      if (!model) return undefined;
      kindOf = kindsIn(given);
      poolBudget = isPool(model) ? configuredBudget(model, deps.budgets) : undefined;
      if (isPool(model)) return undefined;
      const fitted = await fitAlone(model, convertToLlm(given)).catch(
        (error): Fit => ({
          kind: "too-large",
          reason: `Context shaping failed: ${messageOf(error)}`,
        }),
      );
      if (fitted.kind === "fitted")
        return { messages: fitted.isChanged ? fitted.messages : withoutRecall(given) };
      warn(ctx, `Nothing was sent. ${fitted.reason}`, "error");
      // A hook that throws or returns nothing does not stop the request.
      ctx.abort();
      return undefined;
    },

    async fit({ model, messages, ceilingTokens, sessionId }) {
      const ours = !!sessionId && sessionId === deps.context()?.sessionManager.getSessionId();
      const set = lowest(deps.budget(model), ceilingTokens, ours ? poolBudget : undefined);
      const budgetTokens = lowest(set, inputBudget(model));
      // Any other conversation gets a fitter of its own, and leaves this one's cuts as they are.
      const fitter = ours
        ? conversation
        : createFitter(deps.counter, createFileCheck(createLineReader()));
      const fitted = await fitWith(fitter, model, messages, budgetTokens, set);
      if (fitted.kind === "too-large") return fitted;
      if (ours) prepare({ model, budgetTokens, fitted });
      else if (deps.budget(model) !== undefined)
        recordRequest(deps, { model, budgetTokens, fitted, purpose: "direct" });
      return { kind: "fitted", messages: fitted.messages, inputTokens: fitted.estimateTokens };
    },

    clampOutput(payload) {
      const id = v.is(Addressed, payload) ? payload.model : undefined;
      const request = prepared.findLast(({ model }) => model.id === id) ?? prepared.at(-1);
      if (!request) return undefined;
      sent.push(request);
      const { limit, fitted } = request;
      return limit && clampPayload(payload, outputRoom(limit, fitted.estimateTokens));
    },

    onHeaders(given) {
      headers = given;
    },

    onReply(reply) {
      const author = modelName({ provider: reply.provider, id: reply.model });
      // An extension's own provider may show no payload.
      last = prepared.findLast(({ model }) => modelName(model) === author) ?? sent.at(-1);
      for (const refused of sent.slice(0, -1)) recordRequest(deps, refused);
      if (last) {
        recordRequest(deps, last, reply);
        learnFrom(last, reply);
        for (const [id, lines] of Object.entries(last.fitted.cut?.clipped ?? {}))
          seen().set(id, lines);
        const ctx = deps.context();
        if (ctx) tellUser(last, ctx);
      }
      [prepared, sent, headers] = [[], [], {}];
      recovery.onReply(reply, last);
      return last;
    },

    recovery,
    last: () => last,
  };
}
