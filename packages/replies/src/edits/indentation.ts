// Rewrites an edit that differs from the file only in indentation, in the file's indentation.
import { fuzzyForm, type Replacement } from "@pi-thrift/extension-kit/pi/tools";

/** Beyond this many comparisons, the search is not worth its time. */
const MAX_STEPS = 5_000_000;

const indentOf = (line: string): string => /^[ \t]*/.exec(line)?.[0] ?? "";
const isBlank = (line: string): boolean => line.trim() === "";

/** The first line may start, and the last may end, in the middle of the file's line. */
function placesOf(file: string[], sought: string[]): number[] {
  const [lines, wanted] = [file.map((line) => line.trim()), sought.map((line) => line.trim())];
  const last = wanted.length - 1;
  const fits = (line: string | undefined, at: number): boolean => {
    const text = wanted[at] ?? "";
    if (line === undefined || line === text) return line === text;
    return at === last ? line.startsWith(text) : at === 0 && line.endsWith(text);
  };
  return [...lines.keys()].filter((start) => wanted.every((_, at) => fits(lines[start + at], at)));
}

/** The smallest step between the depths. */
function unitOf(indents: string[]): string | undefined {
  const sorted = [...new Set(indents)].sort((a, b) => a.length - b.length);
  const steps = sorted.slice(1).map((each, at) => each.slice(sorted[at]?.length));
  return steps.filter(Boolean).sort((a, b) => a.length - b.length)[0];
}

/** The file's form of an indentation, from the pairs that the old text shows. */
function translate(
  indent: string,
  pairs: Map<string, string>,
  units: [model: string | undefined, file: string | undefined],
): string | undefined {
  const known = pairs.get(indent);
  if (known !== undefined) return known;
  const nearest = [...pairs].sort(([a], [b]) => b.length - a.length);
  const [from, to] = nearest.find(([each]) => indent.startsWith(each)) ?? nearest.at(-1) ?? [];
  const [model, file = model] = units;
  if (from === undefined || to === undefined || !model || !file) return undefined;
  const extra = indent.length - from.length;
  const levels = Math.trunc(extra / model.length);
  if (extra > 0) return to + file.repeat(levels) + " ".repeat(extra % model.length);
  const length = to.length + levels * file.length;
  return extra % model.length === 0 && length >= 0 ? to.slice(0, length) : undefined;
}

/** The step that the file takes most often from one line to the next. */
function fileUnit(lines: string[]): string | undefined {
  const indents = lines.filter((line) => !isBlank(line)).map(indentOf);
  const steps = indents.map((each, at) => each.slice(indents[at - 1]?.length));
  const groups = Map.groupBy(
    steps.filter((step) => step !== "" && step !== " "),
    (step) => step,
  );
  return [...groups].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

/** Undefined if the edit matches as it is, in no place, in several, or with another nesting. */
export function reindent(file: string, edit: Replacement): Replacement | undefined {
  const [oldLines = [], newLines = []] = [edit.oldText, edit.newText].map((text) =>
    text.split(/\r?\n/),
  );
  const oldText = oldLines.join("\n");
  if (isBlank(oldText) || file.includes(oldText) || fuzzyForm(file).includes(fuzzyForm(oldText)))
    return undefined;
  const lines = file.split("\n");
  if (lines.length * oldLines.length > MAX_STEPS) return undefined;
  const [start, other] = placesOf(lines, oldLines);
  if (start === undefined || other !== undefined) return undefined;

  const found = lines.slice(start, start + oldLines.length);
  const [head = "", second] = oldLines;
  const flush = indentOf(head) === "" && second !== undefined;
  const midLine = flush && found[0]?.trim() !== head.trim();
  const pairsFrom = (first: number): Map<string, string> | undefined => {
    const list = oldLines
      .map((line, at): [string, string] => [indentOf(line), indentOf(found[at] ?? "")])
      .filter((_, at) => at >= first && !isBlank(oldLines[at] ?? ""));
    const pairs = new Map(list);
    const depths = [...pairs].sort(([a], [b]) => a.length - b.length).map(([, to]) => to.length);
    const nested = depths.every((depth, at) => depth > (depths[at - 1] ?? -1));
    return nested && list.every(([from, to]) => pairs.get(from) === to) ? pairs : undefined;
  };
  // A model may start its copy at the first word, and keep the indentation of the other lines.
  const whole = midLine ? undefined : pairsFrom(0);
  const pairs = whole ?? (flush ? pairsFrom(1) : undefined);
  if (!pairs) return undefined;

  const skipped = whole ? 0 : 1;
  const own = [oldLines, newLines].flatMap((each) =>
    each.slice(skipped).filter((line) => !isBlank(line)),
  );
  const units: Parameters<typeof translate>[2] =
    pairs.size > 1
      ? [unitOf([...pairs.keys()]), unitOf([...pairs.values()])]
      : [unitOf(own.map(indentOf)), fileUnit(lines)];
  const rewrite = (line: string, at: number): string | undefined => {
    if (at < skipped || isBlank(line)) return line;
    const indent = translate(indentOf(line), pairs, units);
    return indent === undefined ? undefined : indent + line.trimStart();
  };
  const [mendedOld = [], mendedNew = []] = [oldLines, newLines].map((each) => each.map(rewrite));
  if (mendedNew.includes(undefined)) return undefined;
  const mended = { oldText: mendedOld.join("\n"), newText: mendedNew.join("\n") };
  return fuzzyForm(file).includes(fuzzyForm(mended.oldText)) ? mended : undefined;
}
