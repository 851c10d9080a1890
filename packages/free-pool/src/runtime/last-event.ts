// Turns how a response ended into the event that closes its stream.
import type { Api, AssistantMessage, AssistantMessageEvent, Model } from "@mariozechner/pi-ai";
import { withPoolError } from "@pi-thrift/core";
import type { RoutingResult } from "../routing/attempt.ts";
import { asError } from "../routing/endings.ts";

const DONE_REASONS = ["stop", "length", "toolUse", "deferred"] as const;

function blankReply({ api, provider, id }: Model<Api>): AssistantMessage {
  const none = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const usage = { ...none, totalTokens: 0, cost: { ...none, total: 0 } };
  return {
    role: "assistant",
    content: [],
    api,
    provider,
    model: id,
    usage,
    stopReason: "error",
    timestamp: Date.now(),
  };
}

/** A reply keeps the name of the member that wrote it, or Pi would replay its signatures to another. */
export function lastEvent(result: RoutingResult, router: Model<Api>): AssistantMessageEvent {
  const message = result.message ?? blankReply(router);
  if (result.kind === "answered") {
    const reason = DONE_REASONS.find((each) => each === message.stopReason) ?? "stop";
    return { type: "done", reason, message };
  }
  if (result.kind === "cancelled") {
    const aborted = { stopReason: "aborted", errorMessage: "Request was aborted" } as const;
    return { type: "error", reason: "aborted", error: { ...message, ...aborted } };
  }
  const { kind: ending, readyAtMs, tooLarge, cutOffAt } = result;
  const details = { ending, readyAtMs, tooLarge, cutOffAt };
  return {
    type: "error",
    reason: "error",
    error: withPoolError(asError(result, message), details),
  };
}
