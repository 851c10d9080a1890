// Keeps a reply's calls as the service sent them. Pi joins calls that share an index or an id, and
// before 1.11 it completes arguments that were cut off.
import type { AssistantMessageEvent } from "@mariozechner/pi-ai";
import { isFields, parseStrictly } from "../syntax/json.ts";

export interface RawCall {
  id: string;
  name: string;
  /** The arguments. */
  text: string;
}

export interface RawCalls {
  /** For the `onProviderStreamEvent` option. Only Chat Completions' chunks are read. */
  sawChunk(chunk: unknown): void;
  sawEvent(event: AssistantMessageEvent): void;
  /** A call that the adapter made with no deltas has no text. */
  list(): RawCall[];
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : value == null ? "" : JSON.stringify(value);
}

function fragmentsIn(chunk: unknown): unknown[] {
  const choice = isFields(chunk) && Array.isArray(chunk.choices) ? chunk.choices[0] : undefined;
  const calls = isFields(choice) && isFields(choice.delta) ? choice.delta.tool_calls : undefined;
  return Array.isArray(calls) ? calls : [];
}

/** Whether a fragment that has a name starts another call, or only says the name again. */
function startsAnother(last: RawCall, { id, name, text }: RawCall): boolean {
  if (!name || !last.name) return false;
  if (name !== last.name) return true;
  if (!last.text.trimEnd().endsWith("}") || parseStrictly(last.text) === undefined) return false;
  const repeats = id === last.id && (text === "" || text === last.text);
  return !repeats;
}

export function collectRawCalls(): RawCalls {
  const fromChunks: RawCall[] = [];
  const byIndex = new Map<unknown, RawCall>();
  const fromEvents = new Map<number, RawCall>();

  function add(index: unknown, part: RawCall): void {
    const sameId = part.id ? fromChunks.findLast(({ id }) => id === part.id) : undefined;
    // Some services count every fragment as a new index.
    const continued = part.name ? undefined : (sameId ?? (part.id ? undefined : fromChunks.at(-1)));
    const indexed = index == null ? (sameId ?? fromChunks.at(-1)) : byIndex.get(index);
    const last = (!part.name && sameId && indexed?.id !== part.id ? sameId : indexed) ?? continued;
    if (!last || startsAnother(last, part)) {
      fromChunks.push(part);
      byIndex.set(index, part);
      return;
    }
    last.id ||= part.id;
    last.name ||= part.name;
    // Some send the whole arguments again at the end.
    if (part.text !== last.text || parseStrictly(part.text) === undefined) last.text += part.text;
  }

  return {
    sawChunk(chunk) {
      for (const fragment of fragmentsIn(chunk)) {
        if (!isFields(fragment) || !isFields(fragment.function)) continue;
        const { name, arguments: given } = fragment.function;
        add(fragment.index, { id: textOf(fragment.id), name: textOf(name), text: textOf(given) });
      }
    },
    sawEvent(event) {
      if (event.type !== "toolcall_delta" && event.type !== "toolcall_end") return;
      const call = fromEvents.get(event.contentIndex) ?? { id: "", name: "", text: "" };
      fromEvents.set(event.contentIndex, call);
      if (event.type === "toolcall_delta") call.text += textOf(event.delta);
      else Object.assign(call, { id: textOf(event.toolCall.id), name: event.toolCall.name });
    },
    list: () =>
      fromChunks.length > 0
        ? fromChunks
        : [...fromEvents].sort(([a], [b]) => a - b).map(([, call]) => call),
  };
}
