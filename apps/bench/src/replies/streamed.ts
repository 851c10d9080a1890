// A finished reply as the events that would have streamed it.
import type { AssistantMessage, AssistantMessageEvent } from "@mariozechner/pi-ai";

const DELTA_CHARS = 16;

export function eventsOf(partial: AssistantMessage): AssistantMessageEvent[] {
  const blocks = partial.content.flatMap((block, contentIndex): AssistantMessageEvent[] => {
    const at = { contentIndex, partial };
    const type = block.type === "toolCall" ? "toolcall" : block.type;
    const content =
      block.type === "toolCall"
        ? JSON.stringify(block.arguments)
        : block.type === "text"
          ? block.text
          : block.thinking;
    const deltas = content.match(new RegExp(`.{1,${DELTA_CHARS}}`, "gs")) ?? [];
    return [
      { type: `${type}_start`, ...at },
      ...deltas.map((delta) => ({ type: `${type}_delta` as const, delta, ...at })),
      block.type === "toolCall"
        ? { type: "toolcall_end", toolCall: block, ...at }
        : { type: `${block.type}_end`, content, ...at },
    ];
  });
  return [
    { type: "start", partial },
    ...blocks,
    { type: "done", reason: "stop", message: partial },
  ];
}
