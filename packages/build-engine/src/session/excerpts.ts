// The text that a step names, chosen to fit a budget, so that its builder need not begin by reading.
import { findSymbol, type SourceSymbol, symbolAround } from "@pi-thrift/extension-kit/outline";
import { cautiousTokens } from "@pi-thrift/quota/size/estimate";
import { clip } from "../clip.ts";
import { outlineText, type ReadSource, type Source } from "./sources.ts";

const MAX_FILES = 20;
/** Earlier steps may have moved the lines that the planner saw. */
const MARGIN_LINES = 5;
const EDGE_LINES = 25;
/** A file of which a part is named is shown whole up to this size, if there is room. */
const SMALL_FILE_TOKENS = 2_000;
/** Of a name that a step speaks of, in one file. */
const MAX_USES = 10;
const USE_LINES = 3;
const HEADING_TOKENS = 25;
const MENTION = /(?<![\w./@-])[\w@./-]*\w\.[A-Za-z]\w*(?:[:(]\d+(?:-\d+)?)?/g;

type Range = { line: number; endLine: number };

export interface NamedFile {
  path: string;
  /** Undefined for a file that is not there. */
  source: Source | undefined;
  /** Empty for the whole file. */
  ranges: Range[];
  /** What the step's words speak of, for a file that is not shown whole. */
  mentioned: Range[];
}

function rangesOf(parts: string, { symbols, lines }: Source): Range[] {
  return parts.split(",").flatMap((part): Range | Range[] => {
    const [, from, to] = /^\s*L?(\d+)(?:\s*[-–]\s*L?(\d+)?)?/.exec(part) ?? [];
    if (!from) return findSymbol(symbols, part.trim()) ?? [];
    const [line, endLine] = [Math.min(+from, lines.length), +(to ?? from)];
    const margin = to ? MARGIN_LINES : 3 * MARGIN_LINES;
    return { line: line - margin, endLine: Math.max(line, endLine) + margin };
  });
}

/** The symbols that the words name, and then the lines that use the words which look like code. */
function spokenOf({ symbols, lines }: Source, words: string): Range[] {
  const spoken = new Set(words.match(/[\w$]+/g));
  const code = new Set(words.match(/\b[a-zA-Z]+(?:[a-z][A-Z]|_)\w+|(?<=`)\w{3,}(?=[`(])/g));
  const uses = [...code]
    .slice(0, MAX_FILES)
    .flatMap((word) =>
      lines.flatMap((text, at) => (text.includes(word) ? at + 1 : [])).slice(0, MAX_USES),
    );
  return [
    ...symbols.filter(({ name }) => spoken.has(name.replace("#", ""))),
    ...uses.map((line) => ({ line: line - USE_LINES, endLine: line + USE_LINES })),
  ];
}

/** `names` are as in a step's `files`. Files that `words` mention are added, if they exist. */
export async function readNamed(
  names: string[],
  words: string,
  read: ReadSource,
): Promise<NamedFile[]> {
  const files = new Map<string, NamedFile>();
  const mentions = new Set(words.match(MENTION)?.map((it) => it.replace("(", ":")));
  for (const name of new Set([...names, ...[...mentions].slice(0, 5 * MAX_FILES)])) {
    const [, given = name, parts] = /^(.{2,}?)(?::|#(?=L\d))(.+)$/.exec(name) ?? [];
    const source = await read(given);
    const path = source?.path ?? given;
    const known = files.get(path);
    const isNamed = names.includes(name);
    if (source === null || (!isNamed && (!source || (known && !parts)))) continue;
    if (!known && files.size >= MAX_FILES) break;
    const ranges = source && parts ? rangesOf(parts, source) : [];
    const mentioned = source ? spokenOf(source, words) : [];
    if (!known) files.set(path, { path, source, ranges, mentioned });
    else (known.ranges.length > 0 ? known.ranges : known.mentioned).unshift(...ranges);
  }
  return [...files.values()];
}

interface View extends NamedFile {
  source: Source;
  shown: Set<number>;
  outline: string;
}

function missing({ shown, source }: View, { line, endLine }: Range): number[] {
  const [from, to] = [Math.max(1, line), Math.min(endLine, source.lines.length)];
  return Array.from({ length: to - from + 1 }, (_, at) => from + at).filter((it) => !shown.has(it));
}

function costOf({ source }: View, lines: number[]): number {
  const text = lines.map((line) => `${source.lines[line - 1]}\n`).join("");
  return text ? cautiousTokens(text) + HEADING_TOKENS : 0;
}

function render({ path, source: { lines }, shown, outline }: View): string {
  const blocks: string[] = [];
  for (let from = 1, to = 1; from <= lines.length; from = to = to + 1) {
    if (!shown.has(from)) continue;
    while (shown.has(to + 1)) to++;
    const place = shown.size === lines.length ? "whole" : `lines ${from}-${to} of ${lines.length}`;
    blocks.push(`### ${path} (${place})\n${lines.slice(from - 1, to).join("\n")}`);
  }
  if (outline) blocks.push(`### ${path} (outline)\n${outline}`);
  return blocks.join("\n") || `### ${path} (${lines.length} lines, not shown)`;
}

export function excerptsOf(files: NamedFile[], tokens: number): string {
  const views = files.flatMap(({ source, ...file }): View[] =>
    source ? [{ ...file, source, shown: new Set(), outline: "" }] : [],
  );
  let room = tokens - files.length * HEADING_TOKENS;
  /** Takes all of the range, or with `partly` as much of its start as fits. */
  function take(view: View, range: Range, most: number, partly = false): boolean {
    let lines = missing(view, range);
    const limit = Math.max(0, Math.min(room, most));
    let cost = costOf(view, lines);
    while (cost > limit) {
      if (!partly) return false;
      lines = lines.slice(0, Math.floor((lines.length * limit) / cost));
      cost = costOf(view, lines);
    }
    room -= cost;
    for (const line of lines) view.shown.add(line);
    return true;
  }
  const whole = (view: View): Range => ({ line: 1, endLine: view.source.lines.length });

  // The smallest first, so that what one leaves of its share goes to the larger ones.
  const wanted = views
    .flatMap((view) =>
      (view.ranges.length > 0 ? view.ranges : [whole(view)]).map((range) => ({ view, range })),
    )
    .map((it) => ({ ...it, cost: costOf(it.view, missing(it.view, it.range)) }))
    .sort((a, b) => a.cost - b.cost);
  for (const [at, { view, range }] of wanted.entries()) {
    take(view, range, room / (wanted.length - at), view.ranges.length > 0);
  }
  // The files take turns. A large symbol would crowd out the rest, which may be parts of it.
  const spare = room / 8;
  const turns = views.flatMap((view) =>
    view.mentioned.map((range, turn) => ({ view, range, turn })),
  );
  for (const { view, range } of turns.sort((a, b) => a.turn - b.turn))
    take(view, range, Math.min(room - spare, 4 * spare));

  const each = (add: (view: View, most: number) => void): void => {
    const partial = views.filter(({ shown, source }) => shown.size < source.lines.length);
    for (const [at, view] of partial.entries()) add(view, room / (partial.length - at));
  };
  each((view, most) => take(view, whole(view), Math.min(most, SMALL_FILE_TOKENS)));
  // A change usually needs an import, and an addition goes at the end.
  each((view, most) => {
    const body =
      view.source.symbols.find(({ line, endLine }) => endLine > line)?.line ?? EDGE_LINES;
    take(view, { line: 1, endLine: Math.min(EDGE_LINES, body - 1) }, most / 2, true);
  });
  each((view, most) => {
    const { endLine } = whole(view);
    if (view.ranges.length + view.mentioned.length === 0)
      take(view, { line: endLine - EDGE_LINES, endLine }, most / 2);
    for (const { line } of view.ranges) {
      const around = symbolAround(view.source.symbols, line + MARGIN_LINES);
      if (around) take(view, around, Math.min(most, SMALL_FILE_TOKENS) / 2);
    }
  });
  each((view, most) => {
    if (view.source.symbols.length === 0 && view.ranges.length === 0)
      take(view, whole(view), most, true);
    const unseen = (it: SourceSymbol): boolean => !view.shown.has(it.line);
    const symbols = view.source.symbols.filter(unseen);
    const limit = Math.min(most - HEADING_TOKENS, SMALL_FILE_TOKENS / 2);
    view.outline = outlineText(symbols, limit, (it) => Number(view.mentioned.includes(it)));
    room -= view.outline ? cautiousTokens(view.outline) + HEADING_TOKENS : 0;
  });
  const absent = files.flatMap(({ path, source }) => (source ? [] : `### ${path} (not there yet)`));
  return clip([...views.map(render), ...absent].join("\n"), tokens);
}
