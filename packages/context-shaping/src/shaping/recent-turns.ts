// Keeps turns, from the newest back, for as long as they fit. A turn stays with all its calls;
// each of its outputs stays whole if there is room, and is a stub if not.
import type { FileRead } from "@pi-thrift/extension-kit/pi/tools";
import { fileReadOf, type ToolAction } from "../history/actions.ts";
import type { Turn } from "../history/history.ts";
import type { Part } from "../history/part.ts";
import {
  isOutput,
  type ShortenDeps,
  SUPERSEDED,
  stub,
  stubRead,
  trim,
  trimThinking,
} from "./shorten.ts";

/** The model is still acting on about this many of the latest results. */
const RECENT_RESULTS = 5;

export interface RecentTurns {
  /** The first turn that is kept. */
  from: number;
  /** How each part of those turns is sent, but for the user's messages. */
  forms: Map<Part, Part>;
  /** The recent reads that there was no room for, newest first. */
  crowdedOut: ToolAction[];
}

export interface Reach {
  /** The earliest turn to keep. */
  from: number;
  tokens: number;
  /** Older turns give up their reads, whose lines the excerpts have up to date. */
  isOld: boolean;
  /** The messages that have their room already, and what they take of it. */
  paid: ReadonlyMap<Turn, Part>;
}

/** The turn that has the earliest of the recent results. */
export function recentFrom(turns: Turn[]): number {
  let at = turns.length;
  for (let results = 0; at > 0 && results < RECENT_RESULTS; )
    results += turns[--at]?.parts.filter(isOutput).length ?? 0;
  return at;
}

function covers(later: FileRead, earlier: FileRead): boolean {
  const end = ({ firstLine, lines }: FileRead): number => firstLine + lines.length;
  if (later.firstLine === 1 && later.toEnd) return true;
  if (later.firstLine > earlier.firstLine || end(later) < end(earlier)) return false;
  // An edit above them moves lines, so equal numbers do not prove equal text.
  return later.lines.join("\n").includes(earlier.lines.join("\n"));
}

/** Extends `recent` backwards, and gives the tokens that this took. */
export function reachBack(
  turns: Turn[],
  recent: RecentTurns,
  { from, tokens, isOld, paid }: Reach,
  deps: ShortenDeps,
): number {
  const { sizeOf } = deps.sizer;
  const { forms } = recent;
  const later = turns.slice(recent.from).flatMap((turn) => turn.actions);
  function isCovered({ path }: ToolAction, read: FileRead): boolean {
    return later.some((each) => {
      const other =
        each.path === path && forms.get(each.result) === each.result && fileReadOf(each);
      return other && covers(other, read);
    });
  }
  /** An output's shortest form, and whether it is worth sending whole. */
  function shortest(part: Part, action: ToolAction | undefined): [Part, boolean] {
    const read = action && fileReadOf(action);
    if (!read) return [stub(part, deps), true];
    if (isCovered(action, read)) return [stub(part, deps, SUPERSEDED), false];
    return [stubRead(action, read, deps), !isOld && !deps.isStale(part)];
  }

  let left = tokens;
  for (
    let turn = turns[recent.from - 1];
    turn && turn.index >= from;
    turn = turns[turn.index - 1]
  ) {
    const { lead, actions } = turn;
    const said = paid.get(turn);
    if (lead.kind === "user" || (said && actions.length === 0)) {
      recent.from = turn.index;
      continue;
    }
    const outputs = isOutput(lead)
      ? [{ part: lead, form: shortest(lead, undefined) }]
      : actions.map((each) => ({ part: each.result, form: shortest(each.result, each) }));
    const freed = sizeOf(said ? [said] : []);
    const stubs = sizeOf(outputs.map(({ form }) => form[0]));
    const leads = isOutput(lead) ? [[]] : [[trimThinking(lead)], ...(said ? [] : [[trim(lead)]])];
    const fitting = leads.find((form) => sizeOf(form) + stubs - freed <= left);
    if (!fitting) break;
    left -= sizeOf(fitting) + stubs - freed;
    recent.from = turn.index;
    for (const form of fitting) forms.set(lead, form);
    for (const {
      part,
      form: [short, isWanted],
    } of outputs.reverse()) {
      const more = isWanted ? sizeOf([part]) - sizeOf([short]) : Number.POSITIVE_INFINITY;
      forms.set(part, more <= left ? part : short);
      if (more <= left) left -= more;
      else if (isWanted)
        recent.crowdedOut.push(
          ...actions.filter((each) => each.result === part && fileReadOf(each)),
        );
    }
    later.push(...actions);
  }
  return tokens - left;
}
