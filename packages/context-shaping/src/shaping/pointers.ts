// The places in known files that a command's output points at: a compiler's errors, a stack trace,
// the matches of a search. The next edit is often there.
import { basename } from "node:path";
import type { Turn } from "../history/history.ts";
import type { KnownFiles } from "../history/known-files.ts";
import { perPart } from "../history/part.ts";

export interface Pointer {
  path: string;
  line: number;
  turn: number;
  /** How many places the same output names. */
  among: number;
}

/** "a.ts:12", "a.ts(12,3)", 'a.py", line 12', and the bare "12:" of a search in one file. */
const PLACE = /(?<![\w.-])([\w.-]{1,80}\.\w{1,8})(?::|\(|", line )(\d+)|^(\d+):/gm;
const MAX_OUTPUT_CHARS = 20_000;
/** A longer list is a survey, and says little about where the next edit is. */
const MAX_PLACES = 30;

const placesIn = perPart(({ text }) =>
  [...text.slice(0, MAX_OUTPUT_CHARS).matchAll(PLACE)].map(([, name, line, bare]) => ({
    name,
    line: Number(line ?? bare),
  })),
);

export function pointersIn(turns: Turn[], files: KnownFiles): Pointer[] {
  const paths = new Map([...files.keys()].map((path) => [basename(path), path]));
  return turns.flatMap(({ actions, index: turn }) =>
    actions.flatMap(({ call, path: file, result }) => {
      const places = file === undefined ? placesIn(result) : [];
      if (places.length === 0 || places.length > MAX_PLACES) return [];
      const searched = [...paths.keys()].find((name) =>
        JSON.stringify(call.arguments).includes(name),
      );
      return places.flatMap(({ name = searched, line }) => {
        const path = name && paths.get(name);
        return path ? [{ path, line, turn, among: places.length }] : [];
      });
    }),
  );
}
