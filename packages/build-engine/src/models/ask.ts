// One request outside the conversation, with no tools and no history.
import type { Api, AssistantMessage, Context, Model } from "@mariozechner/pi-ai";
import type { Setting } from "../run/run.ts";
import { isPool } from "./roles.ts";

/** A model that stays silent too long gives "silent". A pool times its members itself. */
export async function ask(
  { ctx, config, signal }: Setting,
  model: Model<Api>,
  context: Context,
  maxTokens: number,
): Promise<AssistantMessage | "silent"> {
  const silence = new AbortController();
  const timer = isPool(model)
    ? undefined
    : setTimeout(() => silence.abort(), config.silenceSeconds * 1000);
  try {
    const stream = ctx.modelRegistry.streamSimple(model, context, {
      signal: AbortSignal.any([signal, silence.signal]),
      maxTokens: Math.min(maxTokens, model.maxTokens || maxTokens),
      maxRetries: 0,
    });
    for await (const _ of stream) timer?.refresh();
    const reply = await stream.result();
    signal.throwIfAborted();
    return silence.signal.aborted ? "silent" : reply;
  } finally {
    clearTimeout(timer);
  }
}
