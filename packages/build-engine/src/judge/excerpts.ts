// Chooses the lines of a changed file that the judge sees: each change, and the function around it.
import { outline, type SourceSymbol } from "@pi-thrift/extension-kit/outline";
import { cautiousBytes } from "@pi-thrift/quota/size/estimate";
import type { FileDiff } from "../repo/diff.ts";
import { TEST_FILE } from "./tampering.ts";

const NEAR_LINES = 3;
/** Shown where there is no function, or the function is too long. */
const WIDE_LINES = 20;
const MAX_TEST_LINES = 60;
/** These hold functions, and are not one. */
const CONTAINER =
  /^(\w+ )*(class|impl|interface|namespace|module|mod|trait|struct|record)[ <]|^(describe|suite)\b|^#+ /;

/** The first and last line, in the file as it is now. */
type Span = [number, number];

interface Row {
  /** With the diff's sign in front. */
  text: string;
  /** A removed row has the number of the line that follows it. */
  line: number;
}

/** Three views of one file's diff, from the narrowest. Each lists pieces that can stand alone. */
export interface Excerpts {
  header: string;
  changes: string[];
  functions: string[];
  whole: string[];
}

function isChange({ text }: Row): boolean {
  return /^[^ \\]/.test(text);
}

/** By indentation, for a callback or a language that has no outline. */
function blockAround(lines: string[], line: number): Span {
  const isInside = (at: number): boolean => /^(\s|$)/.test(lines[at - 1] ?? "end");
  let [first, last] = [line, line];
  while (isInside(first)) first--;
  while (isInside(last)) last++;
  return [Math.min(first, line - WIDE_LINES), Math.max(last, line + WIDE_LINES)];
}

/** What could be shown around a line, best first. */
function spansAround(symbols: SourceSymbol[], lines: string[], line: number): Span[] {
  const functions = symbols
    .filter((symbol) => symbol.line <= line && line <= symbol.endLine)
    .filter(({ text }) => !CONTAINER.test(text))
    .map((symbol): Span => [symbol.line, symbol.endLine]);
  const near: Span = [line - WIDE_LINES, line + WIDE_LINES];
  if (functions.length > 0) return [...functions, near];
  const isMember = symbols.some((symbol) => symbol.line <= line && line <= symbol.endLine);
  return isMember ? [near] : [blockAround(lines, line), near];
}

function hunksOf(rows: Row[], spans: Span[], total: number): string[] {
  const merged: Span[] = [];
  for (const [first, last] of spans.toSorted((a, b) => a[0] - b[0])) {
    const open = merged.at(-1);
    if (open && first <= open[1] + NEAR_LINES) open[1] = Math.max(open[1], last);
    else merged.push([first, last]);
  }
  return merged.map(([first, last]) => {
    const shown = rows.filter(({ line }) => first <= line && line <= last);
    const place = `lines ${Math.min(Math.max(1, first), total)}-${Math.min(last, total)} of ${total}`;
    return [`@@ ${place} @@`, ...shown.map(({ text }) => text)].join("\n");
  });
}

/** The patch must have the whole file as context. A function over `tokens` is not shown whole. */
export async function excerptsOf({ path, patch }: FileDiff, tokens: number): Promise<Excerpts> {
  const all = patch.split("\n");
  const start = all.findIndex((text) => text.startsWith("@@"));
  const header = (start < 0 ? all : all.slice(0, start))
    .filter((text) => !/^(index|---|\+\+\+) /.test(text))
    .join("\n");
  if (start < 0) return { header, changes: [], functions: [], whole: [] };
  const lines: string[] = [];
  const rows = all.slice(start + 1).map((text): Row => {
    if (text.startsWith("\\")) return { text, line: lines.length };
    return { text, line: text.startsWith("-") ? lines.length + 1 : lines.push(text.slice(1)) };
  });
  const total = lines.length;
  const whole = hunksOf(rows, [[0, total + 1]], total);
  if (rows.every(isChange)) return { header, changes: whole, functions: whole, whole };

  const changed = rows
    .filter(isChange)
    .map(({ line }): Span => [line - NEAR_LINES, line + NEAR_LINES]);
  // A run of changed rows is shown in any case, so only its two ends can be inside more.
  const ends = rows.filter(
    (row, at) => isChange(row) && ![rows[at - 1], rows[at + 1]].every((it) => it && isChange(it)),
  );
  const symbols = await outline(path, lines.join("\n"));
  const fits = ([first, last]: Span): boolean =>
    Buffer.byteLength(lines.slice(Math.max(0, first - 1), last).join("\n ")) <=
    cautiousBytes(tokens);
  // A suite's callback can hold a whole file's tests, and the new test reads well without them.
  const isTest = TEST_FILE.test(path);
  const around = ends.flatMap(({ line, text }) =>
    // What was removed may have been the end of the function before it.
    (text.startsWith("-") ? [line - 1, line] : [line]).flatMap((at) =>
      spansAround(symbols, lines, at)
        .filter((span) => fits(span) && !(isTest && span[1] - span[0] > MAX_TEST_LINES))
        .slice(0, 1),
    ),
  );
  return {
    header,
    changes: hunksOf(rows, changed, total),
    functions: hunksOf(rows, [...changed, ...around], total),
    whole,
  };
}
