// Keeps file text in view once the reads that showed it are gone. Models seldom ask for it back:
// they edit from memory, and the edit fails.

import { MESSAGE_TOKENS } from "@pi-thrift/quota/size/estimate";
import type { Count } from "../counting/counter.ts";
import { sum } from "../counting/sizer.ts";
import type { FileLine } from "../history/known-files.ts";
import type { Excerpt } from "./excerpts.ts";
import { snippet } from "./log.ts";

/** Whether a request has the line in the read or the call that showed it. */
type InView = (line: FileLine) => boolean;

export type ChosenExcerpt = Excerpt & { text: string; tokens: number };

export interface ShownExcerpts {
  text: string;
  /** As a message of its own; 0 with nothing to show. */
  tokens: number;
  lines: FileLine[];
  paths: string[];
}

const INTRO = "[Parts of the files that you read or wrote, with your edits applied]\n";
const CLOSING = "</excerpt>\n";
/** Excerpts too large for what is left, after which smaller ones are not worth looking for. */
const MAX_MISSES = 3;
const MAX_GAP = 2;

function heading({ path, passage, from }: Excerpt): string {
  const place = passage.firstLine === undefined ? "" : ` near-line="${passage.firstLine + from}"`;
  return `<excerpt path="${snippet(path, 200)}"${place}>\n`;
}

function adjoin(a: Excerpt | undefined, b: Excerpt | undefined): boolean {
  return !!a && a.passage === b?.passage && a.from + a.lines.length === b.from;
}

/** Those out of view, and short gaps between them: code with holes in it is hard to edit. */
export function outOfView<Each extends Excerpt>(excerpts: Each[], view: InView): Each[] {
  const wanted: Each[] = [];
  let gap: Each[] = [];
  for (const [at, excerpt] of excerpts.entries()) {
    const follows = adjoin(excerpts[at - 1], excerpt) && adjoin(wanted.at(-1), gap[0] ?? excerpt);
    if (!excerpt.lines.every(view)) {
      wanted.push(...(follows && gap.length <= MAX_GAP ? gap : []), excerpt);
      gap = [];
    } else if (follows) gap.push(excerpt);
    else gap = [];
  }
  return wanted;
}

/** The best that can be shown in `tokens`, still in their order. */
export function chooseExcerpts(excerpts: Excerpt[], tokens: number, count: Count): ChosenExcerpt[] {
  const ranked = [...excerpts.entries()].sort(([, a], [, b]) => b.score - a.score);
  const chosen: (ChosenExcerpt | undefined)[] = Array(excerpts.length);
  let left = tokens - MESSAGE_TOKENS - count(INTRO);
  let misses = 0;
  for (const [at, excerpt] of ranked) {
    const text = `${excerpt.lines.map((line) => line.text).join("\n")}\n`;
    const size = count(text, left);
    const frames =
      1 - Number(adjoin(chosen[at - 1], excerpt)) - Number(adjoin(excerpt, chosen[at + 1]));
    const cost = size + (frames === 0 ? 0 : frames * count(heading(excerpt) + CLOSING));
    if (cost <= left) {
      chosen[at] = { ...excerpt, text, tokens: size };
      left -= cost;
    } else if (++misses > MAX_MISSES) break;
  }
  return chosen.filter((excerpt) => excerpt !== undefined);
}

/** Those of the excerpts that are out of view, as text. */
export function showExcerpts(chosen: ChosenExcerpt[], view: InView, count: Count): ShownExcerpts {
  const shown = outOfView(chosen, view);
  if (shown.length === 0) return { text: "", tokens: 0, lines: [], paths: [] };
  const framed = shown.map((excerpt, at) => ({
    ...excerpt,
    before: adjoin(shown[at - 1], excerpt) ? "" : heading(excerpt),
    after: adjoin(excerpt, shown[at + 1]) ? "" : CLOSING,
  }));
  return {
    text: INTRO + framed.map(({ before, text, after }) => before + text + after).join(""),
    tokens:
      MESSAGE_TOKENS +
      count(INTRO) +
      sum(framed, ({ before, tokens, after }) => count(before + after) + tokens),
    lines: shown.flatMap((excerpt) => excerpt.lines),
    paths: [...new Set(shown.map((excerpt) => excerpt.path))],
  };
}
