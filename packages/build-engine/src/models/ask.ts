// One request, watched: a stall ends it, and a refusal is read from the response itself.
import type {
  Api,
  AssistantMessage,
  AssistantMessageEvent,
  AssistantMessageEventStream,
  Context,
  Model,
} from "@mariozechner/pi-ai";
import { find, isPool, type PoolStreamOptions } from "@pi-thrift/core";
import { takesFetch } from "@pi-thrift/extension-kit/pi/fetch";
import { watchResponse } from "@pi-thrift/quota/refusals/watch-response";
import { watchForStall } from "@pi-thrift/quota/waits/stall";
import type { ModelDeps } from "./deps.ts";
import { type Failure, failureOf, SILENCE } from "./failure.ts";

type AskOptions = PoolStreamOptions & { waitedMs?: number };

export async function watchRequest(
  { pi, config, signal }: Pick<ModelDeps, "pi" | "config" | "signal">,
  model: Model<Api>,
  { waitedMs, ...given }: AskOptions,
  send: (
    options: PoolStreamOptions,
  ) => AssistantMessageEventStream | Promise<AssistantMessageEventStream>,
  onOutput?: (event: AssistantMessageEvent) => void,
): Promise<AssistantMessage | Failure> {
  const stallMs = config.silenceSeconds * 1000;
  const watcher = watchResponse(fetch);
  // A pool times its members itself.
  const limitMs = isPool(model) ? 0 : stallMs;
  const watching = { model, limitMs, reasoning: given.reasoning, signal, fetch: watcher.fetch };
  const [waterfall, sentAtMs] = [find(pi.events, "waterfall"), Date.now()];
  const events = watchForStall(watching, (watched) =>
    send({
      ...given,
      signal: watched.signal,
      maxRetries: 0,
      poolRequest: { ...given.poolRequest, unattended: { stallMs, waitedMs } },
      ...(takesFetch(model) && !isPool(model) && { fetch: watched.fetch }),
      onResponse(response, answerer) {
        watcher.saw(response);
        return given.onResponse?.(response, answerer);
      },
    }),
  );
  for await (const event of events) {
    signal.throwIfAborted();
    if (event.type === "done") {
      await waterfall?.note(model, { ...watcher.head(), sentAtMs });
      return event.message;
    }
    if (event.type === "error") {
      const response = watcher.answer(event.error.errorMessage);
      const planSpent = await waterfall?.note(model, { ...response, body: response.body ?? "" });
      return { ...failureOf(event.error, response), planSpent, reply: event.error };
    }
    if (event.type !== "stalled") onOutput?.(event);
  }
  signal.throwIfAborted();
  return SILENCE;
}

/** Outside any conversation. */
export function ask(
  deps: ModelDeps,
  model: Model<Api>,
  context: Context,
  options: AskOptions,
): Promise<AssistantMessage | Failure> {
  return watchRequest(deps, model, options, (watched) =>
    deps.ctx.modelRegistry.streamSimple(model, context, watched),
  );
}
