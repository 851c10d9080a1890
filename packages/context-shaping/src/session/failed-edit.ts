// When an edit misses text that was cut from the request, shows the model the lines as they are.
import type { ToolResultEvent, ToolResultEventResult } from "@mariozechner/pi-coding-agent";
import { readBytes } from "@pi-thrift/extension-kit/files";
import { fileOf, replacementsOf, withLf } from "@pi-thrift/extension-kit/pi/tools";
import type { Count } from "../counting/counter.ts";
import type { Part } from "../history/part.ts";
import { head } from "../shaping/clip.ts";
import { nearestLines } from "../shaping/nearest-lines.ts";

const MAX_FILE_BYTES = 2 * 2 ** 20;

function readText(path: string | undefined): string | undefined {
  try {
    return path && readBytes(path, MAX_FILE_BYTES)?.toString();
  } catch {
    // The edit's own error then stands as it is.
    return undefined;
  }
}

export function withCurrentLines(
  { input, content }: ToolResultEvent,
  request: { cwd: string; parts: Part[]; tokens: number; count: Count },
): ToolResultEventResult | undefined {
  const file = withLf(readText(fileOf({ name: "edit", arguments: input }, request.cwd)) ?? "");
  if (!file) return undefined;
  const missed = replacementsOf(input).filter(({ oldText }) => !file.includes(oldText));
  const notes = missed.flatMap(({ oldText }) => {
    const near = nearestLines(file, oldText);
    if (!near || request.parts.some(({ text }) => text.includes(near.text))) return [];
    const lines = head(near.text, request.tokens / missed.length, request.count);
    return [`The closest text in the file now, from line ${near.firstLine}:\n${lines}`];
  });
  if (notes.length === 0) return undefined;
  return { content: [...content, { type: "text", text: [...new Set(notes)].join("\n\n") }] };
}
