// One request outside the conversation, with no tools and no history.
import type { Api, AssistantMessage, Context, Model } from "@mariozechner/pi-ai";
import { isPool, type PoolStreamOptions } from "@pi-thrift/core";
import { takesFetch } from "@pi-thrift/extension-kit/pi/fetch";
import { watchResponse } from "@pi-thrift/quota/refusals/watch-response";
import type { ModelDeps } from "./deps.ts";
import { type Failure, failureOf, SILENCE } from "./failure.ts";

export async function ask(
  { ctx, config, signal }: ModelDeps,
  model: Model<Api>,
  context: Context,
  { waitedMs, ...given }: PoolStreamOptions & { waitedMs?: number },
): Promise<AssistantMessage | Failure> {
  const stallMs = config.silenceSeconds * 1000;
  const silence = new AbortController();
  // A pool times its members itself.
  const timer = isPool(model) ? undefined : setTimeout(() => silence.abort(), stallMs);
  const watcher = watchResponse(fetch);
  try {
    const options: PoolStreamOptions = {
      signal: AbortSignal.any([signal, silence.signal]),
      ...given,
      maxRetries: 0,
      poolRequest: { ...given.poolRequest, unattended: { stallMs, waitedMs } },
      ...(takesFetch(model) ? { fetch: watcher.fetch } : { onResponse: watcher.saw }),
    };
    const stream = ctx.modelRegistry.streamSimple(model, context, options);
    for await (const _ of stream) timer?.refresh();
    const reply = await stream.result();
    signal.throwIfAborted();
    if (silence.signal.aborted) return SILENCE;
    const failed = reply.stopReason === "error" || reply.stopReason === "aborted";
    return failed ? failureOf(reply, watcher.answer(reply.errorMessage)) : reply;
  } finally {
    clearTimeout(timer);
  }
}
