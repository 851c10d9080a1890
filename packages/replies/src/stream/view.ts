// The reply as it is shown while it streams: thinking apart from the answer, and no call's markup.
import type { AssistantMessage, AssistantMessageEvent, ToolCall } from "@mariozechner/pi-ai";
import { type Piece, type Splitter, splitThinking } from "../syntax/thinking.ts";
import { holdBackCalls } from "./hold-back.ts";

type Event = AssistantMessageEvent;
type Progress = Extract<Event, { contentIndex: number }>;

export interface View {
  show(event: Progress): Event[];
  /** Shows what was held back and proved to be text, and the calls that were mended. */
  finish(message: AssistantMessage): Event[];
}

export function createView(holdsCalls: boolean): View {
  const content: AssistantMessage["content"] = [];
  /** Our block for each of the adapter's, by its index and the kind that we show. */
  const places = new Map<string, number>();
  const unended = new Set<number>();
  const pass = holdsCalls ? holdBackCalls() : (delta: string): string => delta;
  let first: { source: number; splitter: Splitter } | undefined;
  let shownText = "";
  let source: AssistantMessage;
  const at = (contentIndex: number): { contentIndex: number; partial: AssistantMessage } => ({
    contentIndex,
    partial: { ...source, content },
  });

  function write(from: number, { type, text }: Piece, events: Event[]): void {
    const key = `${from} ${type}`;
    const index = places.get(key) ?? content.length;
    if (index === content.length) {
      places.set(key, index);
      unended.add(index);
      content.push(type === "text" ? { type, text: "" } : { type, thinking: "" });
      events.push({ type: `${type}_start`, ...at(index) });
    }
    const block = content[index];
    if (block?.type === "text") block.text += text;
    else if (block?.type === "thinking") block.thinking += text;
    if (type === "text") shownText += text;
    if (text) events.push({ type: `${type}_delta`, delta: text, ...at(index) });
  }

  function end(index: number | undefined, events: Event[]): void {
    const block = index !== undefined && unended.delete(index) ? content[index] : undefined;
    if (index === undefined || !block || block.type === "toolCall") return;
    const text = block.type === "text" ? block.text : block.thinking;
    events.push({ type: `${block.type}_end`, content: text, ...at(index) });
  }

  function showText(from: number, delta: string, events: Event[]): void {
    first ??= { source: from, splitter: splitThinking() };
    const pieces: Piece[] =
      first.source === from ? first.splitter.push(delta) : [{ type: "text", text: delta }];
    for (const { type, text } of pieces) {
      const shown = type === "text" ? pass(text) : text;
      if (shown) write(from, { type, text: shown }, events);
    }
  }

  function showCall(from: string, call: ToolCall, events: Event[]): number {
    const index = places.get(from) ?? content.length;
    const isNew = index === content.length;
    places.set(from, index);
    content[index] = call;
    if (isNew) events.push({ type: "toolcall_start", ...at(index) });
    return index;
  }

  return {
    show(event) {
      const events: Event[] = [];
      const from = event.contentIndex;
      source = event.partial;
      const block = source.content[from];
      if (event.type === "text_delta") showText(from, event.delta, events);
      else if (event.type === "thinking_start") write(from, { type: "thinking", text: "" }, events);
      else if (event.type === "thinking_delta")
        write(from, { type: "thinking", text: event.delta }, events);
      else if (event.type === "thinking_end") end(places.get(`${from} thinking`), events);
      else if (block?.type === "toolCall") {
        const index = showCall(`${from} call`, block, events);
        if (event.type === "toolcall_delta" && typeof event.delta === "string")
          events.push({ ...event, ...at(index) });
      }
      return events;
    },
    finish(message) {
      const events: Event[] = [];
      source = message;
      const text = message.content
        .map((block) => (block.type === "text" ? block.text : ""))
        .join("");
      if (text.length > shownText.length && text.startsWith(shownText)) {
        const open = [...places].findLast(([key]) => key.endsWith("text"))?.[0] ?? "-1";
        write(
          Number.parseInt(open, 10),
          { type: "text", text: text.slice(shownText.length) },
          events,
        );
      }
      for (const index of [...unended]) end(index, events);
      const shown = [...places.keys()].filter((key) => key.endsWith("call"));
      const calls = message.content.filter((block) => block.type === "toolCall");
      for (const [number, toolCall] of calls.entries()) {
        const index = showCall(shown[number] ?? `mended ${number}`, toolCall, events);
        events.push({ type: "toolcall_end", toolCall, ...at(index) });
      }
      return events;
    },
  };
}
