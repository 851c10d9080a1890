// Finds the reads that a later read of the same file makes redundant.
import { type Action, type Reading, readingOf } from "../history/actions.ts";
import type { Turn } from "../history/history.ts";
import type { Part } from "../history/part.ts";

const MAX_LATER_READS = 16;

function covers(later: Reading, earlier: Reading): boolean {
  const end = ({ firstLine, lines }: Reading): number => firstLine + lines.length;
  if (later.firstLine === 1 && later.toEnd) return true;
  if (later.firstLine > earlier.firstLine || end(later) < end(earlier)) return false;
  // An edit above them moves lines, so equal numbers do not prove equal text.
  return later.lines.join("\n").includes(earlier.lines.join("\n"));
}

export function coveredReads(turns: Turn[]): Set<Part> {
  const covered = new Set<Part>();
  const laterReads = new Map<Action["path"], Reading[]>();
  for (const action of turns.flatMap((turn) => turn.actions).reverse()) {
    const reading = readingOf(action);
    if (!reading) continue;
    const later = laterReads.get(action.path) ?? [];
    if (later.some((each) => covers(each, reading))) covered.add(action.result);
    else laterReads.set(action.path, [reading, ...later].slice(0, MAX_LATER_READS));
  }
  return covered;
}
