// Divides the known files into runs of lines, and scores how likely each is to be edited next.
import type { Turn } from "../history/history.ts";
import type {
  FileLine,
  KnownFile,
  KnownFiles,
  LineSource,
  Passage,
} from "../history/known-files.ts";
import type { Pointer } from "./pointers.ts";

/** A run of lines that is shown or left out as one. */
export interface Excerpt {
  path: string;
  passage: Passage;
  from: number;
  lines: FileLine[];
  score: number;
}

const EXCERPT_LINES = { least: 6, most: 16 };
/** Reading the same lines this often, within so many turns, is a loop. */
const LOOP = { rereads: 2, withinTurns: 24 };
const PINNED_BOOST = 1000;
/** The next edit tends to be near the last, so an excerpt passes this much of its score on. */
const SPREAD = 0.9;

function isPinned({ rereadAt }: KnownFile, now: number): boolean {
  const looped = rereadAt.at(-LOOP.rereads);
  return looped !== undefined && now - looped <= LOOP.withinTurns;
}

/** The files that the model keeps reading again. They come before all others. */
export function pinnedFiles(files: KnownFiles, now: number): string[] {
  return [...files].filter(([, file]) => isPinned(file, now)).map(([path]) => path);
}

/** Lines matter more the more lately they were shown, and the more narrowly they were asked for. */
function interest(
  { turn, lineCount }: Pick<LineSource, "turn" | "lineCount">,
  now: number,
): number {
  return 1 / ((now - turn + 4) * Math.sqrt(lineCount + 20));
}

/** Breaks at blank lines where it can. */
function divide(
  path: string,
  passage: Passage,
  score: (source: LineSource) => number,
  pointed: (line: number) => number,
): Excerpt[] {
  const excerpts: Excerpt[] = [];
  let open: Excerpt | undefined;
  let last: FileLine | undefined;
  passage.lines.forEach((line, at) => {
    const length = open?.lines.length ?? 0;
    const paragraph = length >= EXCERPT_LINES.least && last?.text === "" && line.text !== "";
    if (!open || paragraph || length >= EXCERPT_LINES.most) {
      open = { path, passage, from: at, lines: [], score: score(line.source) };
      excerpts.push(open);
    } else if (line.source !== last?.source) open.score = Math.max(open.score, score(line.source));
    if (passage.firstLine) open.score = Math.max(open.score, pointed(passage.firstLine + at));
    open.lines.push(line);
    last = line;
  });
  for (const order of [excerpts, excerpts.toReversed()]) {
    let carried = 0;
    for (const excerpt of order) {
      excerpt.score = Math.max(excerpt.score, carried);
      carried = excerpt.score * SPREAD;
    }
  }
  return excerpts;
}

/** In each file's order, with the file touched last at the end. */
export function excerptsOf(files: KnownFiles, pointers: Pointer[], now: number): Excerpt[] {
  return [...files].flatMap(([path, file], at) => {
    const weight = (isPinned(file, now) ? PINNED_BOOST : 1) / Math.sqrt(files.size - at);
    const pointed = new Map(
      pointers
        .filter((pointer) => pointer.path === path)
        .map(({ line, turn, among }) => [
          line,
          interest({ turn, lineCount: among * EXCERPT_LINES.most }, now),
        ]),
    );
    return file.passages.flatMap((passage) =>
      divide(
        path,
        passage,
        (source) => weight * interest(source, now),
        (line) => pointed.get(line) ?? 0,
      ),
    );
  });
}

/** The lines around those that a turn edited or points at. */
export function linesAround(turn: Turn, pointers: Pointer[], files: KnownFiles): FileLine[] {
  const edited = turn.actions.filter(({ call }) => call.name === "edit").map(({ path }) => path);
  const paths = new Set([...edited, ...pointers.map(({ path }) => path)]);
  return [...files].flatMap(([path, { passages }]) => {
    if (!paths.has(path)) return [];
    const pointed = new Set(pointers.filter((each) => each.path === path).map(({ line }) => line));
    return passages.flatMap(({ lines, firstLine = Number.NaN }) =>
      lines.flatMap(({ source }, at) =>
        source.turn === turn.index || pointed.has(firstLine + at)
          ? lines.slice(Math.max(0, at - EXCERPT_LINES.least), at + EXCERPT_LINES.least + 1)
          : [],
      ),
    );
  });
}
