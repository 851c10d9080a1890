// Text from users, models and services must stay text in a terminal.
import { stripVTControlCharacters } from "node:util";

const CONTROLS = /[^\P{Cc}\n\t]|\p{Bidi_Control}/gu;

/** Removes escape sequences, control characters and direction overrides. Keeps newlines and tabs. */
export function plainText(text: string): string {
  return stripVTControlCharacters(text).replace(CONTROLS, "");
}

/** `plainText` on one line, ending in an ellipsis when longer than `maxLength`. */
export function plainLine(text: string, maxLength: number = Number.POSITIVE_INFINITY): string {
  const line = plainText(text).replace(/\s+/g, " ").trim();
  if (line.length <= maxLength) return line;
  return `${line.slice(0, maxLength - 1).replace(/\p{Cs}$/u, "")}…`;
}
