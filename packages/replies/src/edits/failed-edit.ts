// Adds to a failed edit's error the lines that it was aimed at, which saves the request for a read.
import { contentText } from "@mariozechner/pi-ai";
import type { ToolResultEvent, ToolResultEventResult } from "@mariozechner/pi-coding-agent";
import { fuzzyForm, isMissedEdit, replacementsOf, withLf } from "@pi-thrift/extension-kit/pi/tools";
import { editedText } from "./file-text.ts";
import { nearestLines } from "./nearest-lines.ts";

const CLOSEST = "The closest text in the file now, from line";
const REPEATED = "It is at lines";
const MAX_SHOWN_CHARS = 3000;
const MAX_SHOWN_EDITS = 4;
const MAX_PLACES = 12;
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[\s\S]*?(?:-----END [A-Z ]*-----|$)/g;

/** Masking knows a secret by its whole form, so a line is shown whole or not at all. */
function wholeLines(text: string, maxChars: number): string {
  return text.length <= maxChars
    ? text
    : text.slice(0, Math.max(0, text.lastIndexOf("\n", maxChars)));
}

function closest(file: string, missed: string[]): string[] {
  return missed.slice(0, MAX_SHOWN_EDITS).flatMap((oldText, _, all) => {
    const near = nearestLines(file, oldText);
    const lines = wholeLines(near?.text ?? file, MAX_SHOWN_CHARS / all.length);
    // With no word in common, only a file that is short enough to show whole is of any help.
    if (!lines || (!near && lines !== file)) return [];
    return [`${CLOSEST} ${near?.firstLine ?? 1}:\n${lines}`];
  });
}

function places(file: string, oldText: string): string[] {
  const before = file.split(oldText, MAX_PLACES + 1).slice(0, -1);
  if (before.length < 2) return [];
  const breaks = (text: string): number => text.split("\n").length - 1;
  let line = 1 - breaks(oldText);
  const lines = before.map((text) => {
    line += breaks(oldText) + breaks(text);
    return line;
  });
  const around = (at: number): string =>
    `From line ${Math.max(1, at - 2)}:\n${wholeLines(
      file
        .split("\n")
        .slice(Math.max(0, at - 3), at + breaks(oldText) + 2)
        .join("\n"),
      MAX_SHOWN_CHARS / MAX_SHOWN_EDITS,
    )}`;
  return [
    [`${REPEATED} ${lines.join(", ")}.`, ...lines.slice(0, MAX_SHOWN_EDITS).map(around)].join("\n"),
  ];
}

/** For Pi's `tool_result` event. It adds the lines once, however many extensions call it. */
export function withNearestLines(
  event: ToolResultEvent,
  cwd: string,
): ToolResultEventResult | undefined {
  const said = contentText(event.content);
  const repeated =
    event.toolName === "edit" && event.isError && /^Found \d+ occurrences/.test(said);
  if (!(repeated || isMissedEdit(event)) || said.includes(CLOSEST) || said.includes(REPEATED))
    return undefined;
  const text = editedText(event.input, cwd);
  if (!text) return undefined;
  // Masking would not know a few lines from the middle of a key.
  const file = text.replace(PRIVATE_KEY, (key) => key.replace(/[^\n]+/g, "(private key)"));
  const sought = replacementsOf(event.input).map(({ oldText }) => withLf(oldText));
  const fuzzy = fuzzyForm(text);
  const notes = repeated
    ? sought.flatMap((oldText) => places(file, oldText)).slice(0, 1)
    : closest(
        file,
        sought.filter((oldText) => !fuzzy.includes(fuzzyForm(oldText))),
      );
  if (notes.length === 0) return undefined;
  return { content: [...event.content, { type: "text", text: [...new Set(notes)].join("\n\n") }] };
}
