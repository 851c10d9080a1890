// The model and the options with which one member is called.
import type { Api, Model, SimpleStreamOptions, ThinkingLevel } from "@mariozechner/pi-ai";
import { type PooledOptions, THINKING_LEVELS } from "@pi-thrift/core";
import { takesFetch } from "@pi-thrift/extension-kit/pi/fetch";
import { PI_SAFETY_TOKENS } from "@pi-thrift/extension-kit/pi/models";
import type { ResponseWatcher } from "@pi-thrift/quota/refusals/watch-response";
import { mendPayload } from "@pi-thrift/replies/history/payload";
import type { OutgoingRequest } from "../routing/deps.ts";

export function modelFor({ member, candidate }: OutgoingRequest): Model<Api> {
  const { model, free } = candidate.connection;
  const { inputTokens, outputTokens } = candidate.demand;
  return {
    ...model,
    // Pi tells a reasoning model "off" when it is given no level. It tells any other nothing.
    reasoning: model.reasoning && (free !== undefined || member.thinking !== "default"),
    // The pool has sized the request. Pi's own clamp would leave a small window one token to write.
    contextWindow: Math.max(
      model.contextWindow,
      2 * (inputTokens + PI_SAFETY_TOKENS) + outputTokens,
    ),
    ...(candidate.quirks.has("mistral-history") && {
      compat: { ...model.compat, requiresAssistantAfterToolResult: true },
    }),
  };
}

export function levelFor(
  { member, candidate }: OutgoingRequest,
  selected?: ThinkingLevel,
): ThinkingLevel | undefined {
  const named = THINKING_LEVELS.find((level) => level === member.thinking);
  if (member.thinking !== "auto") return named === "off" ? undefined : named;
  const { model, free } = candidate.connection;
  // Pi takes "minimal" to be supported unless told otherwise, and Gemini has refused it.
  const unsure = selected === "minimal" && !free && !model.thinkingLevelMap?.minimal;
  return unsure ? "low" : selected;
}

export function optionsFor(
  outgoing: OutgoingRequest,
  given: SimpleStreamOptions,
  watcher: ResponseWatcher,
): SimpleStreamOptions & PooledOptions {
  const { member, candidate } = outgoing;
  // These are the pool's own. Passed on, they would replace the member's.
  const { apiKey: _key, headers: _headers, env: _env, ...options } = given;
  const ownTransport = !takesFetch(candidate.connection.model);
  return {
    ...options,
    maxRetries: 0,
    maxTokens: candidate.demand.outputTokens,
    pooled: { thinking: member.thinking },
    fetch: ownTransport ? undefined : given.fetch,
    onResponse(response, model) {
      if (ownTransport) watcher.saw(response);
      return given.onResponse?.(response, model);
    },
    onPayload(payload, model) {
      mendPayload(payload, candidate.quirks);
      return given.onPayload?.(payload, model);
    },
  };
}
