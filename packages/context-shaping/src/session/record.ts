// Keeps a request's size: in the footer, in the session file, and in the model's calibration.
import type { Api, AssistantMessage, Model } from "@mariozechner/pi-ai";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { modelName } from "@pi-thrift/core";
import { formatCount } from "@pi-thrift/extension-kit";
import { recordLimits } from "@pi-thrift/quota/ledger/record";
import { type HeaderMap, readLimits } from "@pi-thrift/quota/refusals/headers";
import { type Refusal, readRefusal } from "@pi-thrift/quota/refusals/refusal";
import { calibrate } from "@pi-thrift/quota/size/calibration";
import { inputTokensOf } from "@pi-thrift/quota/size/estimate";
import type { RequestRecord } from "../entries.ts";
import { REQUEST_ENTRY, STATUS_KEY } from "../names.ts";
import type { RequestLimit } from "../output-limit.ts";
import type { Fitted } from "../shaping/fitter.ts";
import type { SessionDeps } from "./deps.ts";

export type RecordDeps = Pick<SessionDeps, "pi" | "context" | "ledger">;

interface SentRequest {
  model: Model<Api>;
  budgetTokens: number;
  fitted: Pick<Fitted, "estimateTokens" | "countedTokens" | "fill" | "cut">;
  purpose?: RequestRecord["purpose"];
}

export interface FittedRequest extends SentRequest {
  fitted: Fitted;
  /** Unset in a pool, which minds the limit itself. */
  limit?: RequestLimit;
}

export function showSize(
  ctx: ExtensionContext | undefined,
  { budgetTokens, fitted }: SentRequest,
  tokens = fitted.estimateTokens,
): void {
  if (!Number.isFinite(budgetTokens)) return;
  const size = `${formatCount(tokens)}/${formatCount(budgetTokens)}`;
  ctx?.ui.setStatus(STATUS_KEY, `${fitted.cut ? "shaped" : "budget"} ${size}`);
}

export function recordRequest(deps: RecordDeps, sent: SentRequest, reply?: AssistantMessage): void {
  const { fitted, purpose, budgetTokens } = sent;
  const { estimateTokens, countedTokens, fill, cut } = fitted;
  const model = modelName(sent.model);
  const own = reply?.provider === sent.model.provider && reply.model === sent.model.id;
  const reported = own ? inputTokensOf(reply.usage) : 0;
  const realTokens = Number.isFinite(reported) && reported > 0 ? reported : undefined;
  if (realTokens && countedTokens) {
    const measured = { model, counter: "o200k", countedTokens, realTokens } as const;
    deps.ledger.learn((ledger, now) => calibrate(ledger, measured, now));
  }
  if (!deps.context() || !Number.isFinite(budgetTokens)) return;
  const cuts = Object.entries(cut?.saved ?? {}).filter(([, tokens]) => tokens > 0);
  deps.pi.appendEntry<RequestRecord>(REQUEST_ENTRY, {
    version: 1,
    model,
    purpose,
    budgetTokens,
    estimateTokens,
    realTokens,
    fill,
    cuts: Object.fromEntries(cuts),
    pinned: cut?.pinned.length ? cut.pinned : undefined,
    clipped: cut && Object.keys(cut.clipped).length > 0 ? cut.clipped : undefined,
  });
  if (!purpose && realTokens) showSize(deps.context(), sent, realTokens);
}

/** For a request outside a pool. Gives the kind of refusal, if the reply is one. */
export function learnLimits(
  deps: RecordDeps,
  demand: Parameters<typeof recordLimits>[1],
  reply: AssistantMessage,
  headers: HeaderMap,
): Refusal["kind"] | undefined {
  if (reply.stopReason === "aborted") return undefined;
  const readings = readLimits(headers, Date.now());
  const refusal = reply.errorMessage
    ? readRefusal({ body: reply.errorMessage }, Date.now())
    : undefined;
  deps.ledger.learn((ledger, now) => recordLimits(ledger, demand, readings, refusal, now));
  return refusal?.kind;
}
