// What each family of models' way of writing a call as text must provide.
import { type Fields, jsonEnd, parseJson } from "./json.ts";

export interface WrittenCall {
  name: string;
  /** Undefined if they can be read in more than one way, or in none. */
  arguments: unknown;
}

/** `calls` is empty if the text up to `end` proved to be something else. */
export type Reading = { calls: WrittenCall[]; end: number } | "cut-off";

export interface Family {
  /** How its markup can begin. Streaming holds text back from one of these. */
  markers: string[];
  /** The tokens before, between and after its calls, which say nothing. Sticky. */
  wrapper?: RegExp;
  /** The start of a call, with the tool's name as its first group. Sticky, and of bounded length. */
  head: RegExp;
  /** Reads on from the end of the head. */
  read(text: string, at: number, name: string): Reading;
}

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

const SPACE = /\s*/y;

export function skipSpace(text: string, at: number): number {
  return at + (matchAt(SPACE, text, at)?.[0].length ?? 0);
}

/** For a call whose arguments are one JSON object. */
export function readJsonArguments(text: string, at: number, name: string): Reading {
  const start = skipSpace(text, at);
  if (start === text.length) return "cut-off";
  if (text[start] !== "{") return { calls: [], end: start };
  const end = jsonEnd(text, start);
  if (end === undefined) return "cut-off";
  return { calls: [{ name, arguments: parseJson(text.slice(start, end)) }], end };
}

export interface Tags {
  /** Opens a parameter, with its name as the first group. Sticky. */
  open: RegExp;
  /** Ends a value. It looks ahead, since a value may itself hold the closing tag. Global. */
  close: RegExp;
  /** Ends the call. Sticky. */
  end: RegExp;
  /** Found in a value, it leaves in doubt which call the later tags belong to. */
  nested: RegExp;
}

/** The longest that a tag can be, so a shorter rest may be a tag that was cut short. */
export const MAX_TAG_CHARS = 160;

/** For a call whose arguments are each in a tag, or else in JSON. The tool's schema gives their types later. */
export function readTaggedArguments(tags: Tags): Family["read"] {
  return (text, from, name) => {
    const values = new Map<string, string>();
    let repeated = false;
    for (let at = skipSpace(text, from); ; at = skipSpace(text, at)) {
      const end = matchAt(tags.end, text, at);
      if (end) {
        const fields: Fields | undefined = repeated ? undefined : Object.fromEntries(values);
        return { calls: [{ name, arguments: fields }], end: at + end[0].length };
      }
      const open = matchAt(tags.open, text, at);
      if (!open) {
        if (values.size === 0 && text[at] === "{") return readJsonArguments(text, at, name);
        const partial = text.length - at < MAX_TAG_CHARS && /^(<|$)/.test(text.slice(at));
        return partial ? "cut-off" : { calls: [], end: at };
      }
      const start = at + open[0].length;
      const close = matchAt(tags.close, text, start);
      if (!close) return "cut-off";
      const value = text.slice(start, close.index);
      at = close.index + close[0].length;
      if (tags.nested.test(value))
        return { calls: [{ name, arguments: undefined }], end: text.length };
      const key = open[1] ?? "";
      repeated ||= values.has(key);
      // A value that starts on a line of its own is set off by one newline at each end.
      values.set(key, /^\r?\n/.test(value) ? value.replace(/^\r?\n|\r?\n$/g, "") : value);
    }
  };
}
