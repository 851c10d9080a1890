// Stands between a session and its model. Pi sees only answers, and failures that no wait will mend.
import {
  type Api,
  type AssistantMessage,
  createAssistantMessageEventStream,
  type Model,
} from "@mariozechner/pi-ai";
import type { AgentSession } from "@mariozechner/pi-coding-agent";
import { isPool, messageOf, type PoolRequest, poolErrorOf } from "@pi-thrift/core";
import { watchRequest } from "../models/ask.ts";
import type { Failure } from "../models/failure.ts";
import { trackRetries } from "../models/retries.ts";
import type { SessionOptions } from "./types.ts";

type Stream = AgentSession["agent"]["streamFunction"];

export interface RequestListener {
  answered(reply: AssistantMessage): void;
  failed(failure: Failure): void;
  threw(error: unknown): void;
}

function errorReply(
  { api, provider, id }: Model<Api>,
  stopReason: "error" | "aborted",
  errorMessage: string,
): AssistantMessage {
  const none = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  const usage = { ...none, totalTokens: 0, cost: { ...none, total: 0 } };
  const ending = { stopReason, errorMessage, timestamp: Date.now() };
  return { role: "assistant", content: [], api, provider, model: id, usage, ...ending };
}

export function takeOverRequests(
  session: AgentSession,
  options: SessionOptions,
  role: PoolRequest["role"],
  listener: RequestListener,
): void {
  const send = session.agent.streamFunction;

  async function answer(
    ...[routed, context, given = {}]: Parameters<Stream>
  ): Promise<AssistantMessage> {
    const signal = AbortSignal.any([options.signal, given.signal ?? options.signal]);
    const selected = session.model ?? routed;
    const model = isPool(selected) ? selected : routed;
    const retries = trackRetries({ ...options, signal }, model, options.onEvent);
    let cutOffAt: number | undefined;
    try {
      for (;;) {
        signal.throwIfAborted();
        const poolRequest = { role, session: { id: session.sessionId, cutOffAt } };
        const asked = { ...given, poolRequest, waitedMs: retries.waitedMs };
        const result = await watchRequest({ ...options, signal }, model, asked, (watched) =>
          send(routed, context, watched),
        );
        if (!("action" in result)) {
          listener.answered(result);
          return result;
        }
        if (result.action === "shrink" || result.action === "stop") {
          listener.failed(result);
          return result.reply ?? errorReply(routed, "error", result.why);
        }
        cutOffAt = result.reply && poolErrorOf(result.reply)?.cutOffAt;
        await retries.wait(result);
      }
    } catch (error) {
      if (!signal.aborted) listener.threw(error);
      return errorReply(routed, "aborted", messageOf(error));
    }
  }

  session.agent.streamFunction = (...request) => {
    const events = createAssistantMessageEventStream();
    void answer(...request).then((reply) => {
      const reason = reply.stopReason;
      if (reason === "error" || reason === "aborted")
        events.push({ type: "error", reason, error: reply });
      else
        events.push({
          type: "done",
          reason: reason === "pending" ? "stop" : reason,
          message: reply,
        });
    });
    return events;
  };
}
