// Whether the last request's cut can stand, so that this request only appends and a service's
// prefix cache hits.
import type { Count } from "../counting/counter.ts";
import { fileReadOf } from "../history/actions.ts";
import type { CheckedFiles } from "../history/file-check.ts";
import { partsOf, type Turn } from "../history/history.ts";
import { notePart, type Part } from "../history/part.ts";
import type { Cut } from "./cut.ts";
import { excerptsOf, linesAround } from "./excerpts.ts";
import { pointersIn } from "./pointers.ts";
import { chooseExcerpts, showExcerpts } from "./working-files.ts";

/** Not once it shows text that a file has lost, or a file that has now been read whole again. */
export function stillHolds(
  { parts, excerpted }: Cut,
  later: Turn[],
  { isStale }: CheckedFiles,
): boolean {
  const readsAgain = later.some(({ actions }) =>
    actions.some((action) => {
      const read = excerpted.paths.includes(action.path ?? "") && fileReadOf(action);
      return read && read.firstLine === 1 && read.toEnd;
    }),
  );
  const isStaleRead = (part: Part): boolean =>
    part.message.role === "toolResult" && part.message.toolName === "read" && isStale(part);
  return (
    !readsAgain &&
    !excerpted.lines.some(isStale) &&
    ![...parts, ...partsOf(later)].some(isStaleRead)
  );
}

/**
 * An edit or an error says where the work has moved to. If the lines there were cut, up to `tokens`
 * of them are added after the other excerpts, so that all before that stays cached.
 */
export function followingWork(
  cut: Cut,
  turns: Turn[],
  { files }: CheckedFiles,
  tokens: number,
  count: Count,
): Cut {
  const newest = turns.at(-1);
  if (!newest || newest === cut.last) return cut;
  const pointers = pointersIn([newest], files);
  const missing = new Set(linesAround(newest, pointers, files).filter((line) => !cut.shows(line)));
  if (missing.size === 0) return cut;
  const all = excerptsOf(files, pointers, turns.length);
  const paths = all
    .filter(({ lines }) => lines.some((line) => missing.has(line)))
    .map(({ path }) => path);
  const near = chooseExcerpts(
    all.filter(({ path }) => paths.includes(path)),
    tokens,
    count,
  );
  const added = showExcerpts(near, cut.shows, count);
  if (!added.text) return cut;
  const lines = new Set(added.lines);
  return {
    ...cut,
    parts: cut.parts.toSpliced(cut.notesEnd, 0, notePart(added.text, "files")),
    notesEnd: cut.notesEnd + 1,
    excerpted: {
      lines: [...cut.excerpted.lines, ...lines],
      paths: [...cut.excerpted.paths, ...added.paths],
    },
    shows: (line) => lines.has(line) || cut.shows(line),
  };
}
