// What a request and its reply add to a member's track record.
import type { Message } from "@mariozechner/pi-ai";
import { modelName } from "@pi-thrift/core";
import type { RefusalKind } from "@pi-thrift/quota/refusals/kinds";
import type { Attempt } from "../routing/deps.ts";
import type { TrackRecord } from "../state/track-records.ts";

/** These cost a request and are the model's doing. A limit or an outage says nothing of it. */
const LOSSES = new Set<RefusalKind>([
  "empty-reply",
  "model-glitch",
  "silence",
  "only-thinking",
  "repetition",
  "repeated-call",
  "cut-off-call",
  "input-dropped",
  "reply-too-long",
]);

export function replyOutcome(
  { message, mended, outcome }: Attempt,
  durationMs: number,
): Partial<TrackRecord> | undefined {
  if (outcome.refusal) return LOSSES.has(outcome.refusal.kind) ? { lost: 1 } : undefined;
  if (!outcome.answered) return undefined;
  return { [mended ? "mended" : "good"]: 1, outputTokens: message?.usage.output, durationMs };
}

/** How the edits of the last reply went, if this request carries their results. */
export function editOutcome(messages: Message[]): [string, Partial<TrackRecord>] | undefined {
  const at = messages.findLastIndex(({ role }) => role === "assistant");
  const reply = messages[at];
  const edits = messages
    .slice(at + 1)
    .filter((each) => each.role === "toolResult")
    .filter(({ toolName }) => toolName === "edit");
  if (reply?.role !== "assistant" || edits.length === 0) return undefined;
  const failedEdits = edits.filter(({ isError }) => isError).length;
  return [
    modelName({ provider: reply.provider, id: reply.model }),
    { edits: edits.length, failedEdits },
  ];
}
