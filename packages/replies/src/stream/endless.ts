// Watches a stream for a reply that will not end.
import type { AssistantMessageEvent } from "@mariozechner/pi-ai";
import { type Loss, MAX_CALLS, MAX_REPLY_CHARS } from "../judge/losses.ts";
import { isRepeating, stillNeeded } from "../judge/repetition.ts";

/** Gives a function to call with each event of one reply. */
export function watchForEndless(): (event: AssistantMessageEvent) => Loss | undefined {
  const texts = new Map<number, string>();
  let chars = 0;
  let calls = 0;
  return (event) => {
    if (event.type === "toolcall_start" && ++calls > MAX_CALLS) return "repetition";
    if (!("delta" in event) || typeof event.delta !== "string") return undefined;
    chars += event.delta.length;
    if (chars > MAX_REPLY_CHARS) return "reply-too-long";
    const before = texts.get(event.contentIndex) ?? "";
    const text = before + event.delta;
    texts.set(event.contentIndex, stillNeeded(text));
    return isRepeating(text, event.type === "toolcall_delta", before.length)
      ? "repetition"
      : undefined;
  };
}
