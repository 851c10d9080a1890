// Checks the known files against the disk, where a command or the user may have changed them. It
// only takes lines away: nothing from the disk is ever shown.
import { resolve } from "node:path";
import type { TurnHistory } from "./history.ts";
import type { FileLine, KnownFile, KnownFiles, Passage } from "./known-files.ts";
import type { Part } from "./part.ts";

/** A file's lines, as the same array while it is unchanged. Empty if it cannot be read. */
export type ReadLines = (path: string) => readonly string[];

export interface CheckedFiles {
  /** With only the lines that the files still have, at their present numbers. */
  files: KnownFiles;
  /** Whether a file has lost this line, or a line that this read showed. */
  isStale(shown: FileLine | Part): boolean;
}

export type FileCheck = (history: TurnHistory, cwd: string) => CheckedFiles;

/** For a replay, whose files are not here. */
export const NO_CHECK: FileCheck = ({ files }) => ({ files, isStale: () => false });

/** The runs of the passage that the file has, each where it is nearest to the run before. */
function runsIn({ lines, firstLine = 1 }: Passage, disk: readonly string[]): Passage[] {
  const runs: Passage[] = [];
  let run: Passage | undefined;
  let next = firstLine - 1;
  let present: Set<string> | undefined;
  for (const line of lines) {
    if (disk[next] !== line.text) {
      run = undefined;
      present ??= new Set(disk);
      // A blank line or a brace is everywhere, so it cannot say where a run starts.
      if (!present.has(line.text) || !/[\p{L}\p{N}]/u.test(line.text)) continue;
      const later = disk.indexOf(line.text, next);
      next = later < 0 ? disk.lastIndexOf(line.text) : later;
    }
    if (!run) {
      run = { lines: [], firstLine: next + 1 };
      runs.push(run);
    }
    run.lines.push(line);
    next++;
  }
  return runs;
}

export function createFileCheck(readLines: ReadLines): FileCheck {
  const checked = new WeakMap<KnownFile, { disk: readonly string[]; file: KnownFile }>();
  const stale = new WeakSet<FileLine | Part>();

  function check(known: KnownFile, disk: readonly string[], justRead: Set<Part>): KnownFile {
    const last = checked.get(known);
    if (last?.disk === disk) return last.file;
    const passages = known.passages.flatMap((passage) => runsIn(passage, disk));
    const kept = new Set(passages.flatMap(({ lines }) => lines));
    let present: Set<string> | undefined;
    for (const line of known.passages.flatMap(({ lines }) => lines)) {
      if (kept.has(line) || stale.has(line)) continue;
      present ??= new Set(disk);
      if (present.has(line.text)) continue;
      stale.add(line);
      // A read that differs from the disk at once came from elsewhere, or was altered on its way.
      if (!justRead.has(line.source.result)) stale.add(line.source.result);
    }
    const file = { ...known, passages };
    checked.set(known, { disk, file });
    return file;
  }

  return ({ files, turns }, cwd) => {
    const newest = turns.at(-1)?.actions ?? [];
    const onlyFiles = newest.every(({ path }) => path !== undefined);
    const justRead = new Set(onlyFiles ? newest.map(({ result }) => result) : []);
    const entries = [...files].map(
      ([path, known]) => [path, check(known, readLines(resolve(cwd, path)), justRead)] as const,
    );
    return { files: new Map(entries), isStale: (shown) => stale.has(shown) };
  };
}
