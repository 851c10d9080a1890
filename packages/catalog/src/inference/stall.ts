// Ends a stalled reply from a model that is used outside a pool.
import type { AssistantMessage, AssistantMessageEvent } from "@mariozechner/pi-ai";
import { SECOND_MS } from "@pi-thrift/core";
import { formatDuration } from "@pi-thrift/extension-kit";
import { DEFAULT_STALL_SECONDS, type Start, watchForStall } from "@pi-thrift/quota/waits/stall";
import type { StreamRequest } from "../provider.ts";
import { errorAbout } from "./errors.ts";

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
    if ("partial" in event) partial = event.partial;
    if (event.type !== "stalled") yield event;
    else {
      const rest = `timed out: it sent no output for ${formatDuration(event.silentMs)}. A pool would go on to another model: see /free-pool.`;
      yield { type: "error", reason: "error", error: errorAbout(model, rest, "retry", partial) };
    }
  }
}
