// Finds the reads that a later read of the same file makes redundant.
import type { FileRead } from "@pi-thrift/extension-kit/pi/tools";
import { fileReadOf, type ToolAction } from "../history/actions.ts";
import type { Turn } from "../history/history.ts";
import type { Part } from "../history/part.ts";

const MAX_LATER_READS = 16;

function covers(later: FileRead, earlier: FileRead): boolean {
  const end = ({ firstLine, lines }: FileRead): number => firstLine + lines.length;
  if (later.firstLine === 1 && later.toEnd) return true;
  if (later.firstLine > earlier.firstLine || end(later) < end(earlier)) return false;
  // An edit above them moves lines, so equal numbers do not prove equal text.
  return later.lines.join("\n").includes(earlier.lines.join("\n"));
}

export function coveredReads(turns: Turn[]): Set<Part> {
  const covered = new Set<Part>();
  const laterReads = new Map<ToolAction["path"], FileRead[]>();
  for (const action of turns.flatMap((turn) => turn.actions).reverse()) {
    const read = fileReadOf(action);
    if (!read) continue;
    const later = laterReads.get(action.path) ?? [];
    if (later.some((each) => covers(each, read))) covered.add(action.result);
    else laterReads.set(action.path, [read, ...later].slice(0, MAX_LATER_READS));
  }
  return covered;
}
