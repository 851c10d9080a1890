// Follows each request from being fitted to being answered, whether it goes straight to a model
// or is one of a pool's attempts.
import type { Api, AssistantMessage, Message, Model } from "@mariozechner/pi-ai";
import { convertToLlm, type ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { FitRequest, FitResult } from "@pi-thrift/core/contracts";
import { messageOf } from "@pi-thrift/core/errors";
import { modelName } from "@pi-thrift/core/models";
import { warn } from "@pi-thrift/extension-kit/output";
import { configuredBudget, isPool, lowest, windowBudget } from "../budgets.ts";
import { createFitter, type Fit, type Fitter } from "../fitter.ts";
import { type AgentMessages, kindsIn } from "../history/kinds.ts";
import { markOf } from "../history/part.ts";
import { clampPayload, limitInHeaders, limitInRefusal, outputRoom } from "../output-limit.ts";
import type { Fold } from "../shaping/fold.ts";
import { withoutRecall } from "../shaping/shape.ts";
import { type Attempt, createAttempts } from "./attempts.ts";
import type { Workbench } from "./workbench.ts";

export interface Requests {
  beforeRequest(
    messages: AgentMessages,
    ctx: ExtensionContext,
  ): Promise<{ messages: AgentMessages } | undefined>;
  fit(request: FitRequest): Promise<FitResult>;
  clampOutput(payload: unknown): object | undefined;
  onHeaders(headers: Record<string, string>): void;
  /** Gives the request that the reply answers, if it was one of ours. */
  onReply(reply: AssistantMessage): Attempt | undefined;
  /** Has the next request take at most this much input, if it can. */
  squeeze(tokens: number): void;
  /** The request that the latest reply answers, unless shaping had no part in it. */
  last(): Attempt | undefined;
}

export function createRequests(bench: Workbench, folds: () => readonly Fold[]): Requests {
  const conversation = createFitter(bench.counter);
  const attempts = createAttempts(bench);
  let kindOf = kindsIn([]);
  /** Set while the conversation's request is with a pool: its newest message, and the pool's budget. */
  let pooled: { mark: string; budgetTokens: number | undefined } | undefined;
  let last: Attempt | undefined;
  let squeezeTokens: number | undefined;

  function fitWith(
    fitter: Fitter,
    model: Model<Api>,
    messages: Message[],
    budgetTokens: number,
    totalTokens: number,
  ): Promise<Fit> {
    return fitter({
      model,
      messages,
      budgetTokens,
      ratio: bench.ratio(model),
      // Where output takes what the input leaves, even a small input needs an exact count.
      exactAboveTokens: Math.min(budgetTokens, totalTokens - model.maxTokens),
      cwd: bench.context()?.cwd ?? process.cwd(),
      kindOf,
      folds: fitter === conversation ? folds() : [],
    });
  }

  async function fitAlone(model: Model<Api>, messages: Message[]): Promise<Fit> {
    const limit = bench.limit(model);
    const { budgetTokens, totalTokens } = limit;
    const within = (tokens: number): Promise<Fit> =>
      fitWith(conversation, model, messages, tokens, totalTokens);
    let fitted = await within(lowest(budgetTokens, squeezeTokens));
    if (fitted.kind === "too-large" && squeezeTokens) fitted = await within(budgetTokens);
    squeezeTokens = undefined;
    if (fitted.kind === "fitted") attempts.add({ model, budgetTokens, fitted, limit });
    return fitted;
  }

  function learnLimit(model: Model<Api>, limitTokens: number | null): void {
    const name = modelName(model);
    if (bench.store.get(name).limitTokens === limitTokens) return;
    bench.store.learn(name, (learned) => ({ ...learned, limitTokens }));
  }

  return {
    async beforeRequest(given, ctx) {
      const { model } = ctx;
      if (!model) return undefined;
      kindOf = kindsIn(given);
      const messages = convertToLlm(given);
      if (isPool(model)) {
        const newest = messages.findLast(({ role }) => role !== "system");
        pooled = newest && {
          mark: markOf(newest),
          budgetTokens: configuredBudget(model, bench.budgets),
        };
        return undefined;
      }
      const fitted = await fitAlone(model, messages).catch(
        (error): Fit => ({
          kind: "too-large",
          reason: `Context shaping failed: ${messageOf(error)}`,
        }),
      );
      if (fitted.kind === "fitted")
        return { messages: fitted.cut ? fitted.messages : withoutRecall(given) };
      warn(ctx, `Nothing was sent. ${fitted.reason}`, "error");
      // A hook that throws or returns nothing does not stop the request.
      ctx.abort();
      return undefined;
    },

    async fit({ model, messages, ceilingTokens }) {
      // A later hook may have added a message or two after the one that we saw.
      const ours = messages.slice(-4).some((message) => markOf(message) === pooled?.mark);
      const set = lowest(
        bench.budget(model),
        ceilingTokens,
        ours ? pooled?.budgetTokens : undefined,
      );
      const budgetTokens = lowest(set, windowBudget(model));
      // Any other conversation gets a fitter of its own, and leaves this one's cuts as they are.
      const fitter = ours ? conversation : createFitter(bench.counter);
      const fitted = await fitWith(fitter, model, messages, budgetTokens, set);
      if (fitted.kind === "too-large") return fitted;
      if (ours) attempts.add({ model, budgetTokens, fitted });
      else if (bench.budget(model) !== undefined)
        bench.record({ model, budgetTokens, fitted, purpose: "direct" });
      return { kind: "fitted", messages: fitted.messages, inputTokens: fitted.estimateTokens };
    },

    clampOutput(payload) {
      const { limit, fitted } = attempts.sending(payload) ?? {};
      return limit && fitted && clampPayload(payload, outputRoom(limit, fitted.estimateTokens));
    },

    onHeaders(headers) {
      const limitTokens = limitInHeaders(headers);
      const attempt = attempts.current();
      if (attempt?.limit && limitTokens) learnLimit(attempt.model, limitTokens);
    },

    onReply(reply) {
      const attempt = attempts.finish(reply);
      pooled = undefined;
      last = attempt;
      if (!attempt?.limit) return attempt;
      const refusedAt = limitInRefusal(reply.errorMessage ?? "");
      const known = bench.store.get(modelName(attempt.model)).limitTokens !== undefined;
      if (refusedAt) learnLimit(attempt.model, refusedAt);
      else if (!known && !reply.errorMessage) learnLimit(attempt.model, null);
      return attempt;
    },

    squeeze(tokens) {
      squeezeTokens = tokens;
    },
    last: () => last,
  };
}
