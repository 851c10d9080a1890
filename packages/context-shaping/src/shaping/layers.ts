// The five layers, applied to the turns before the recent zone: in order, oldest turn first, and
// each only as far as needed.

import type { FileRead } from "@pi-thrift/extension-kit/pi/tools";
import { roughPartTokens, sum } from "../counting/sizer.ts";
import { fileReadOf, type ToolAction } from "../history/actions.ts";
import type { Turn } from "../history/history.ts";
import { notePart, type Part } from "../history/part.ts";
import type { ExcerptBlock, FilePlan } from "./excerpt-blocks.ts";
import { actionLog } from "./log.ts";
import type { OldRoom } from "./shares.ts";
import { type ShortenDeps, stub, supersede, trim } from "./shorten.ts";
import { type FileView, showExcerpts } from "./working-files.ts";

/** Tokens taken out, by layer. */
export type Saved = Partial<
  Record<"fold" | "reads" | "output" | "prose" | "turns" | "clipped", number>
>;

export interface OldTurns {
  turns: Turn[];
  /** The fold stands for the turns before `from`; the recent zone starts at `to`. */
  from: number;
  to: number;
  /** The recent turns that are sent whole. */
  whole: Turn[];
  /** Turns that stay whatever happens, and are already paid for. */
  kept: ReadonlySet<Turn>;
  files: FilePlan;
  room: OldRoom;
  dropAll: boolean;
}

interface Layered {
  view: FileView;
  blocks: ExcerptBlock[];
  log: Part[];
  /** What is left of the turns from `view.turnsFrom`. */
  parts: Part[];
  saved: Saved;
}

const LOG_INTRO =
  "[Earlier turns were removed to fit the context. The user's messages above are from those turns, in order. Carry on with the latest.]\n";
/** What the log takes with nothing in it. Every cut sets this aside. */
export const MIN_LOG_TOKENS = 40;
const MAX_LATER_READS = 16;

function covers(later: FileRead, earlier: FileRead): boolean {
  const end = ({ firstLine, lines }: FileRead): number => firstLine + lines.length;
  if (later.firstLine === 1 && later.toEnd) return true;
  if (later.firstLine > earlier.firstLine || end(later) < end(earlier)) return false;
  // An edit above them moves lines, so equal numbers do not prove equal text.
  return later.lines.join("\n").includes(earlier.lines.join("\n"));
}

/** The reads that a later read of the same file makes redundant. */
function coveredReads(turns: Turn[]): Set<Part> {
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

/** The earliest turn from which all fit, once every layer short of dropping has been applied. */
function earliestFitting(old: OldTurns, tokens: number, deps: ShortenDeps): number {
  if (old.dropAll) return old.to;
  let left = tokens;
  for (let at = old.to - 1; at >= old.from; at--) {
    const turn = old.turns[at];
    if (!turn || old.kept.has(turn)) continue;
    left -= deps.sizer.sizeOf(turn.parts.map((part) => trim(stub(part, deps))));
    if (left < 0) return at + 1;
  }
  return old.from;
}

export function applyLayers(old: OldTurns, deps: ShortenDeps): Layered {
  const { turns, from, to, kept, files, room } = old;
  const { sizeOf, count } = deps.sizer;
  const blockTokens = sizeOf(files.blocks.map((block) => block.part));
  const filesIn = (view: FileView): number =>
    blockTokens + showExcerpts(files.excerpts, view, count).tokens;
  const mostForFiles = filesIn(files.view);
  const forTurns = Math.max(room.logTokens, room.tokens - mostForFiles);

  // A conversation must open in the user's role, which the log has.
  const logged =
    from > 0 ||
    turns[0]?.lead.kind === "replies" ||
    earliestFitting(old, room.mostTokens - mostForFiles, deps) > 0;
  const turnsFrom = logged ? earliestFitting(old, forTurns - room.logTokens, deps) : 0;
  const done = logged ? actionLog(turns.slice(0, turnsFrom), room.logTokens, count) : "";
  const log = logged ? [notePart(LOG_INTRO + done, "log")] : [];
  const gone = (start: number, end: number): number =>
    sum(turns.slice(start, end), (turn) => (kept.has(turn) ? 0 : sum(turn.parts, roughPartTokens)));
  const saved: Saved = { fold: gone(0, from), turns: gone(from, turnsFrom) };

  const left = turns.slice(turnsFrom, to);
  const slots = left.flatMap((turn) => turn.parts.map((part) => ({ turn, part })));
  const loose = slots.filter(({ turn }) => !kept.has(turn));
  const view: FileView = { ...files.view, resultsFrom: turnsFrom, turnsFrom };
  let spare = forTurns + mostForFiles - sizeOf([...log, ...loose.map(({ part }) => part)]);
  // Turns are dropped only when the earlier layers have done all that they can.
  const enough = (): boolean => turnsFrom === from && spare >= 0 && spare >= filesIn(view);

  const covered = coveredReads([...left, ...old.whole]);
  const layers: [keyof Saved, (part: Part) => Part][] = [
    ["reads", (part) => (covered.has(part) ? supersede(part) : part)],
    ["output", (part) => stub(part, deps)],
    ["prose", trim],
  ];
  for (const [layer, shorten] of layers) {
    for (const slot of loose) {
      const shorter = shorten(slot.part);
      const gain = sizeOf([slot.part]) - sizeOf([shorter]);
      if (gain <= 0) continue;
      if (enough()) break;
      slot.part = shorter;
      spare += gain;
      saved[layer] = (saved[layer] ?? 0) + gain;
      if (layer === "output") view.resultsFrom = slot.turn.index + 1;
    }
  }

  const { text, lines } = showExcerpts(files.excerpts, view, count);
  const blocks = text ? [...files.blocks, { part: notePart(text, "files"), lines }] : files.blocks;
  const shown = new Set([...view.shown, ...lines]);
  return { view: { ...view, shown }, blocks, log, parts: slots.map(({ part }) => part), saved };
}
