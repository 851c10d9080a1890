// Stands between a session and its model, so that each request is watched and tells a pool its role.
import {
  type Api,
  type AssistantMessage,
  type AssistantMessageEvent,
  createAssistantMessageEventStream,
  type Model,
} from "@mariozechner/pi-ai";
import type { AgentSession } from "@mariozechner/pi-coding-agent";
import { isPool, messageOf, type PoolRequest, poolErrorOf } from "@pi-thrift/core";
import { watchRequest } from "../models/ask.ts";
import type { Failure } from "../models/failure.ts";
import type { SessionOptions } from "./types.ts";

type Request = Parameters<AgentSession["agent"]["streamFunction"]>;

export interface Requester {
  role: PoolRequest["role"];
  /** Since the model last answered. */
  waitedMs(): number;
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

function lastEvent(reply: AssistantMessage): AssistantMessageEvent {
  const reason = reply.stopReason;
  if (reason === "error" || reason === "aborted") return { type: "error", reason, error: reply };
  return { type: "done", reason: reason === "pending" ? "stop" : reason, message: reply };
}

export function watchRequests(
  session: AgentSession,
  options: SessionOptions,
  requester: Requester,
): void {
  const send = session.agent.streamFunction;
  let cutOffAt: number | undefined;

  async function answer(
    [routed, context, given = {}]: Request,
    onOutput: (event: AssistantMessageEvent) => void,
  ): Promise<AssistantMessage> {
    const signal = AbortSignal.any([options.signal, given.signal ?? options.signal]);
    const model = session.model && isPool(session.model) ? session.model : routed;
    const poolRequest = { role: requester.role, session: { id: session.sessionId, cutOffAt } };
    try {
      signal.throwIfAborted();
      const result = await watchRequest(
        { ...options, signal },
        model,
        { ...given, poolRequest, waitedMs: requester.waitedMs() },
        (watched) => send(routed, context, watched),
        onOutput,
      );
      if ("action" in result) requester.failed(result);
      const reply =
        "action" in result ? (result.reply ?? errorReply(routed, "error", result.why)) : result;
      cutOffAt = poolErrorOf(reply)?.cutOffAt;
      return reply;
    } catch (error) {
      if (!signal.aborted) requester.threw(error);
      return errorReply(routed, "aborted", messageOf(error));
    }
  }

  session.agent.streamFunction = (...request) => {
    const events = createAssistantMessageEventStream();
    const push = (event: AssistantMessageEvent): void => events.push(event);
    void answer(request, push).then((reply) => push(lastEvent(reply)));
    return events;
  };
}
