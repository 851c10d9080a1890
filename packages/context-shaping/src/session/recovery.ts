// Pi answers a cut-off reply or an overflow by compacting and trying again. Shaping cancels that
// compaction, and the retry goes with it, so the retry is made here: once, with a smaller request.
import type { AssistantMessage } from "@mariozechner/pi-ai";
import type {
  AgentBeforeSettleEvent,
  AgentBeforeSettleEventResult,
} from "@mariozechner/pi-coding-agent";
import { whatPiDoes } from "@pi-thrift/extension-kit/pi/errors";
import { readRefusal } from "@pi-thrift/quota/refusals/refusal";
import type { FittedRequest } from "./record.ts";

const SQUEEZE = 0.6;
const CUT_OFF = "Your last reply was cut off at the output limit. Carry on, in smaller steps.";

type RetryCause = "cut-off" | "overflow" | "limit";

function retryCauseOf(
  reply: AssistantMessage,
  { model, limit }: FittedRequest,
): RetryCause | undefined {
  if (!limit) return undefined;
  if (reply.stopReason === "length")
    return reply.usage.output < model.maxTokens ? "cut-off" : undefined;
  if (reply.stopReason !== "error") return undefined;
  const refusal = readRefusal({ body: reply.errorMessage }, Date.now());
  const { kind, limitTokens = limit.limitTokens } = refusal;
  // A limit that is news explains the refusal. One that we kept to means that our count was low.
  if (kind === "too-large") return limitTokens < limit.limitTokens ? "limit" : "overflow";
  return kind === "context-overflow" || whatPiDoes(reply) === "compact" ? "overflow" : undefined;
}

export interface Recovery {
  onReply(reply: AssistantMessage, request: FittedRequest | undefined): void;
  beforeSettle(event: AgentBeforeSettleEvent): AgentBeforeSettleEventResult | undefined;
  reset(): void;
}

export function createRecovery(squeeze: (tokens: number) => void): Recovery {
  let cause: RetryCause | undefined;
  let retried = false;
  return {
    onReply(reply, request) {
      cause = request && retryCauseOf(reply, request);
      if (!cause) retried &&= reply.stopReason === "error";
      else if (request && cause !== "limit") squeeze(request.fitted.estimateTokens * SQUEEZE);
    },
    beforeSettle({ entries, context, outcome }) {
      if (!cause || retried || outcome === "aborted") return undefined;
      retried = true;
      if (cause === "cut-off") {
        const note = { customType: "context-shaping.cut-off", content: CUT_OFF, display: true };
        return { continue: true, entries: [...entries, { type: "custom_message", ...note }] };
      }
      // Pi cannot go on from a reply, and leaves a failed one in place unless it tried to compact.
      const newest = context.contextEntries.findLast(({ messages }) => messages.length > 0);
      if (newest?.messages.at(-1)?.role !== "assistant") return { continue: true };
      const omit = { targetId: newest.sourceEntry.id, replacement: null };
      return { continue: true, entries: [...entries, { type: "context_edit", ...omit }] };
    },
    reset() {
      [cause, retried] = [undefined, false];
    },
  };
}
