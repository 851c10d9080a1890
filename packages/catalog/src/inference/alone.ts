// Watches and mends the reply of a model that is used outside a pool.
import type { AssistantMessage, AssistantMessageEvent, Message } from "@mariozechner/pi-ai";
import { SECOND_MS } from "@pi-thrift/core";
import { formatDuration } from "@pi-thrift/extension-kit";
import type { ResponseWatcher } from "@pi-thrift/quota/refusals/watch-response";
import { DEFAULT_STALL_SECONDS, type Start, watchForStall } from "@pi-thrift/quota/waits/stall";
import type { LostReplies } from "@pi-thrift/replies/alone";
import { createMender, type Lost } from "@pi-thrift/replies/stream/mend-stream";
import type { StreamRequest } from "../provider.ts";
import { errorAbout } from "./errors.ts";

const POOL_HINT = "A pool would go on to another model: see /free-pool.";

interface Watch {
  stallSeconds: number | undefined;
  lost: LostReplies;
  sent: Message[];
  fetch: typeof fetch;
  watcher: ResponseWatcher;
}

/** A lost reply's message is the error to end on. It is no failure of the service. */
export async function* watchAlone(
  { model, context, options }: StreamRequest,
  { stallSeconds = DEFAULT_STALL_SECONDS, lost, sent, fetch, watcher }: Watch,
  start: (changed: StreamRequest["options"]) => ReturnType<Start>,
): AsyncGenerator<AssistantMessageEvent | Lost> {
  const { signal, reasoning } = options;
  const history = context.messages;
  const mender = createMender({ history, sent, errorBody: () => watcher.answer(undefined).body });
  const onProviderStreamEvent = mender.observe(options.onProviderStreamEvent);
  const events = watchForStall(
    { model, limitMs: stallSeconds * SECOND_MS, reasoning, signal, fetch },
    (watched) => start({ ...watched, onProviderStreamEvent }),
  );
  let partial: AssistantMessage | undefined;
  for await (const event of mender.mend(events)) {
    if ("partial" in event) partial = event.partial;
    if (event.type === "lost")
      yield {
        ...event,
        message: lost.fail(event.message, event.loss, history, { hint: POOL_HINT }),
      };
    else if (event.type !== "stalled") yield event;
    else {
      const rest = `timed out: it sent no output for ${formatDuration(event.silentMs)}. ${POOL_HINT}`;
      yield { type: "error", reason: "error", error: errorAbout(model, rest, "retry", partial) };
    }
  }
}
