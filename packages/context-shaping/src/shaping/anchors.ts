// What every cut keeps: the first and the latest user message, Pi's own summary, and the fold.
import type { Sizer } from "../counting/sizer.ts";
import type { Fold } from "../entries.ts";
import type { Turn } from "../history/history.ts";
import { notePart, type Part, withText } from "../history/part.ts";
import { abridge } from "./clip.ts";
import { latestFold } from "./fold.ts";

/** The sizes to show a user when these leave no room. */
export interface Shortfall {
  firstTokens: number;
  latestTokens: number;
}

export interface Anchors {
  /** The first and the latest user message. */
  turns: Turn[];
  sizes: Shortfall;
  /** The summary of a compaction, which is the history's first turn, if there was one. */
  compacted: Part[];
  folded: Part[];
  /** How many turns from the start the fold stands for. */
  foldedTurns: number;
  tokens: number;
}

/** A summary written for a larger model is shortened to this share of the room. */
const SUMMARY_SHARE = 0.25;
const MIN_SUMMARY_TOKENS = 40;

/** The task: the first message typed, or with none before the first reply, what prompted that. */
function openingTurn(turns: Turn[]): Turn | undefined {
  const reply = turns.findIndex(({ lead }) => lead.kind === "replies");
  const opening = reply < 0 ? turns : turns.slice(0, reply);
  return (
    opening.find(({ lead }) => lead.kind === "user") ??
    opening.findLast(({ lead }) => lead.kind === "extension") ??
    turns.find(({ lead }) => lead.kind === "user")
  );
}

export function anchorsOf(
  turns: Turn[],
  folds: readonly Fold[],
  room: number,
  sizer: Sizer,
): Anchors {
  const first = openingTurn(turns);
  const latest = turns.findLast(({ lead }) => lead.kind === "user");
  const sizes = {
    firstTokens: first === latest ? 0 : sizer.sizeOf(first?.parts ?? []),
    latestTokens: sizer.sizeOf(latest?.parts ?? []),
  };
  const whole = sizes.firstTokens + sizes.latestTokens;
  const tokens = Math.max(MIN_SUMMARY_TOKENS, Math.min(room * SUMMARY_SHARE, (room - whole) / 3));
  const brief = (part: Part): Part => withText(part, abridge(part.text, tokens, sizer.count));

  const compacted = turns[0]?.lead.kind === "summary" ? [brief(turns[0].lead)] : [];
  const { fold, end } = latestFold(turns, folds);
  const folded = fold
    ? [brief(notePart(`[Summary of the earlier turns]\n${fold.summary}`, "summary"))]
    : [];
  return {
    turns: [first, latest].filter((turn) => turn !== undefined),
    sizes,
    compacted,
    folded,
    foldedTurns: end,
    tokens: whole + sizer.sizeOf([...compacted, ...folded]),
  };
}
