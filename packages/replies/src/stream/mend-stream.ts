// Mends a reply as it streams. The verdict comes from the finished reply alone, so it does not
// depend on how the stream was split.
import {
  type AssistantMessage,
  type AssistantMessageEvent,
  getCurrentTools,
  type Message,
  type SimpleStreamOptions,
} from "@mariozechner/pi-ai";
import { collectRawCalls } from "../calls/raw-calls.ts";
import type { Loss } from "../judge/losses.ts";
import { mendReply, type Verdict } from "../mend.ts";
import { watchForEndless } from "./endless.ts";
import { recoverCalls } from "./recover.ts";
import { createView } from "./view.ts";

/** Ends the events of a reply that must not be used. */
export type Lost = { type: "lost"; loss: Loss; message: AssistantMessage };
type Mended = Extract<AssistantMessageEvent, { type: "done" }> & { mended: boolean };
export type MendedEvent = Exclude<AssistantMessageEvent, { type: "done" }> | Mended | Lost;
type Observer = SimpleStreamOptions["onProviderStreamEvent"];

export interface MenderOptions {
  /** The conversation, whole and not masked. */
  history: Message[];
  /** What went out, which names the tools. */
  sent: Message[];
  /** The body of the service's error, if the reply ends in one. */
  errorBody(): string | undefined;
}

export interface Mender {
  /** Gives the request's `onProviderStreamEvent` option, which also calls the caller's own. */
  observe(given: Observer): Observer;
  /** Events of other types, such as a stall, pass through. Leaving `events` must end the request. */
  mend<Other extends { type: "stalled" } = never>(
    events: AsyncIterable<AssistantMessageEvent | Other>,
  ): AsyncGenerator<MendedEvent | Other>;
}

/** For one request. */
export function createMender({ history, sent, errorBody }: MenderOptions): Mender {
  const request = { tools: getCurrentTools(sent), history, sent };
  const raw = collectRawCalls();
  const view = createView(request.tools.length > 0);
  const endless = watchForEndless();

  function ending({ message, mended, loss }: Verdict): MendedEvent[] {
    if (loss) return [{ type: "lost", loss, message }];
    const reason = message.stopReason as Mended["reason"];
    return [...view.finish(message), { type: "done", reason, message, mended }] as MendedEvent[];
  }

  function step(event: AssistantMessageEvent): MendedEvent[] {
    if (event.type === "start") return [{ ...event, partial: { ...event.partial, content: [] } }];
    if (event.type === "done") return ending(mendReply(event.message, request, raw.list()));
    if (event.type === "error") {
      const body = event.reason === "error" ? (errorBody() ?? "") : undefined;
      const verdict = body !== undefined && recoverCalls(event.error, body, request, raw.list());
      return verdict ? ending(verdict) : [event];
    }
    raw.sawEvent(event);
    const loss = endless(event);
    // The adapter goes on writing to its own message.
    if (loss) return [{ type: "lost", loss, message: { ...event.partial, content: [] } }];
    return view.show(event) as MendedEvent[];
  }

  return {
    observe: (given) => (chunk, model) => {
      raw.sawChunk(chunk);
      return given?.(chunk, model);
    },
    async *mend(events) {
      for await (const event of events) {
        if (event.type === "stalled") {
          yield event;
          continue;
        }
        for (const each of step(event)) {
          yield each;
          if (each.type === "lost") return;
        }
      }
    },
  };
}
