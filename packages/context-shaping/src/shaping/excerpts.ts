// Divides the known files into runs of lines, and scores how likely each is to be edited next.
import type { TurnHistory } from "../history/history.ts";
import type { FileLine, KnownFile, LineSource, Passage } from "../history/known-files.ts";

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
export function pinnedFiles({ files, turns }: TurnHistory): string[] {
  return [...files].filter(([, file]) => isPinned(file, turns.length)).map(([path]) => path);
}

/** Lines matter more the more lately they were shown, and the more narrowly they were asked for. */
function interest({ turn, lineCount }: LineSource, now: number): number {
  return 1 / ((now - turn + 4) * Math.sqrt(lineCount + 20));
}

/** Breaks at blank lines where it can. */
function divide(path: string, passage: Passage, score: (source: LineSource) => number): Excerpt[] {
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
export function excerptsOf(
  { files, turns }: TurnHistory,
  wanted: (path: string) => boolean,
): Excerpt[] {
  const now = turns.length;
  return [...files].flatMap(([path, file], at) => {
    if (!wanted(path)) return [];
    const weight = (isPinned(file, now) ? PINNED_BOOST : 1) / Math.sqrt(files.size - at);
    return file.passages.flatMap((passage) =>
      divide(path, passage, (source) => weight * interest(source, now)),
    );
  });
}
