// Ends a stalled reply from a model that is used outside a pool.
import type { AssistantMessage, AssistantMessageEvent } from "@mariozechner/pi-ai";
import { UserError } from "@pi-thrift/core/errors";
import { modelName } from "@pi-thrift/core/models";
import { formatDuration } from "@pi-thrift/extension-kit/format";
import { DEFAULT_STALL_SECONDS, type Start, watchForStall } from "@pi-thrift/quota/waits/stall";
import type { Call } from "../provider.ts";

export async function* untilStalled(
  { model, options: { signal, reasoning } }: Call,
  seconds: number | undefined,
  send: typeof fetch,
  start: Start,
): AsyncGenerator<AssistantMessageEvent> {
  const limitMs = (seconds ?? DEFAULT_STALL_SECONDS) * 1000;
  const options = { model, limitMs, reasoning, signal, fetch: send };
  let partial: AssistantMessage | undefined;
  for await (const event of watchForStall(options, start)) {
    if (event.type !== "stalled") {
      if ("partial" in event) partial = event.partial;
      yield event;
      continue;
    }
    // "Timed out" makes Pi try again.
    const errorMessage = `${modelName(model)} timed out: it sent no output for ${formatDuration(event.silentMs)}. A pool would go on to another model: see /free-pool.`;
    if (!partial) throw new UserError(errorMessage);
    const error = { ...partial, stopReason: "error" as const, errorMessage };
    yield { type: "error", reason: "error", error };
  }
}
