// Reads JSON as weak models write it. What was cut off is never completed.
import { repairJson } from "@mariozechner/pi-ai";
import { jsonrepair } from "jsonrepair";

/** `jsonrepair` is quadratic at worst. Longer text gets only Pi's repair of newlines and escapes. */
const MAX_LOOSE_CHARS = 32_768;
const MAX_DEPTH = 64;
const UNKNOWN_ESCAPE = /(?<!\\)(?:\\\\)*\\[^"'\\/bfnrtu]/;
const STRINGS = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/gs;
/** Outside strings, these stand for something left out, which `jsonrepair` would paper over. */
const GAP = /\.\.\.|…|:\s*[,}\]]/;

export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Where the object or array that opens at `start` ends. Undefined if the text ends first. */
export function jsonEnd(text: string, start: number): number | undefined {
  const closers: string[] = [];
  let quote = "";
  let last = "";
  for (let at = start; at < text.length && closers.length <= MAX_DEPTH; at++) {
    const char = text.charAt(at);
    if (quote) {
      if (char === "\\") at++;
      else if (char === quote) quote = "";
    } else if (char === '"' || (char === "'" && "{[:,".includes(last))) quote = char;
    else if (char === "{" || char === "[") closers.push(char === "{" ? "}" : "]");
    else if (closers.includes(char)) {
      // A closer also closes whatever the model forgot to close inside it.
      closers.length = closers.lastIndexOf(char);
      if (closers.length === 0) return at + 1;
    }
    if (char > " ") last = char;
  }
  return undefined;
}

function attempt(repair: () => string): unknown {
  try {
    return JSON.parse(repair());
  } catch {
    return undefined;
  }
}

/** JSON whose only faults are raw newlines or bad escapes in its strings. */
export function parseStrictly(text: string): unknown {
  return attempt(() => text) ?? attempt(() => repairJson(text));
}

/** One whole JSON value, repaired if need be. Undefined if it is cut off or past repair. */
export function parseJson(text: string): unknown {
  const strict = parseStrictly(text);
  if (strict !== undefined) return strict;
  const body = text.trim();
  const whole = /^[{[]/.test(body) && jsonEnd(body, 0) === body.length;
  if (!whole || body.length > MAX_LOOSE_CHARS || GAP.test(body.replace(STRINGS, '""')))
    return undefined;
  // `jsonrepair` drops the backslash of an escape that it does not know, as in a regex.
  const escaped = /["']/.exec(body)?.[0] === '"' ? repairJson(body) : body;
  return UNKNOWN_ESCAPE.test(escaped) ? undefined : attempt(() => jsonrepair(escaped));
}

/** Each whole object in a text that may also hold prose or fences, in order. */
export function jsonObjectsIn(text: string): Fields[] {
  const found: Fields[] = [];
  const opening = /\{\s*(?:["'}]|\/[/*]|\w+\s*:)/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const end = jsonEnd(text, match.index);
    // What lies inside an object that was cut off is not an answer.
    if (end === undefined) break;
    const value = parseJson(text.slice(match.index, end));
    if (isFields(value)) found.push(value);
    opening.lastIndex = end;
  }
  return found;
}
