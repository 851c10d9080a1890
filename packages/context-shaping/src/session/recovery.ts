// Pi answers a cut-off reply or an overflow by compacting and trying again. Shaping cancels that
// compaction, and the retry goes with it, so the retry is made here: once, with a smaller request.
import { type AssistantMessage, isContextOverflow } from "@mariozechner/pi-ai";
import type {
  AgentBeforeSettleEvent,
  AgentBeforeSettleEventResult,
} from "@mariozechner/pi-coding-agent";
import { limitInRefusal } from "../output-limit.ts";
import type { Attempt } from "./attempts.ts";
import type { Requests } from "./requests.ts";

const SQUEEZE = 0.6;
const CUT_OFF = "Your last reply was cut off at the output limit. Carry on, in smaller steps.";

type Setback = "cut-off" | "overflow" | "limit";

function setbackOf(reply: AssistantMessage, { model, limit }: Attempt): Setback | undefined {
  if (!limit) return undefined;
  if (reply.stopReason === "length")
    return reply.usage.output < model.maxTokens ? "cut-off" : undefined;
  if (reply.stopReason !== "error") return undefined;
  const stated = limitInRefusal(reply.errorMessage ?? "");
  if (stated === undefined) return isContextOverflow(reply) ? "overflow" : undefined;
  // A limit that is news explains the refusal. One that we kept to means that our count was low.
  return limit.stated && stated >= limit.totalTokens ? "overflow" : "limit";
}

export interface Recovery {
  onReply(reply: AssistantMessage, attempt: Attempt | undefined): void;
  beforeSettle(event: AgentBeforeSettleEvent): AgentBeforeSettleEventResult | undefined;
  reset(): void;
}

export function createRecovery(requests: Requests): Recovery {
  let setback: Setback | undefined;
  let retried = false;
  return {
    onReply(reply, attempt) {
      setback = attempt && setbackOf(reply, attempt);
      if (!setback) retried &&= reply.stopReason === "error";
      else if (attempt && setback !== "limit")
        requests.squeeze(attempt.fitted.estimateTokens * SQUEEZE);
    },
    beforeSettle({ entries, context, outcome }) {
      if (!setback || retried || outcome === "aborted") return undefined;
      retried = true;
      if (setback === "cut-off") {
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
      [setback, retried] = [undefined, false];
    },
  };
}
