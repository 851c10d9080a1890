// Ends a stalled reply from a model that is used outside a pool.
import type { AssistantMessage, AssistantMessageEvent } from "@mariozechner/pi-ai";
import { UserError } from "@pi-thrift/core/errors";
import { modelName } from "@pi-thrift/core/models";
import { SECOND_MS } from "@pi-thrift/core/time";
import { DEFAULT_STALL_SECONDS, type Start, watchForStall } from "@pi-thrift/quota/waits/stall";
import type { StreamRequest } from "../provider.ts";
import { stalled } from "./errors.ts";

export async function* untilStalled(
  { model, options: { signal, reasoning } }: StreamRequest,
  seconds: number | undefined,
  send: typeof fetch,
  start: Start,
): AsyncGenerator<AssistantMessageEvent> {
  const limitMs = (seconds ?? DEFAULT_STALL_SECONDS) * SECOND_MS;
  const options = { model, limitMs, reasoning, signal, fetch: send };
  let partial: AssistantMessage | undefined;
  for await (const event of watchForStall(options, start)) {
    if (event.type !== "stalled") {
      if ("partial" in event) partial = event.partial;
      yield event;
      continue;
    }
    const errorMessage = stalled(modelName(model), event.silentMs);
    if (!partial) throw new UserError(errorMessage);
    const error = { ...partial, stopReason: "error" as const, errorMessage };
    yield { type: "error", reason: "error", error };
  }
}
