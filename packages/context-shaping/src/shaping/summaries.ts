// The summaries that every cut keeps: that of a compaction, and the latest fold.
import type { Fold } from "../entries.ts";
import type { Turn } from "../history/history.ts";
import { notePart, type Part, withText } from "../history/part.ts";
import { abridge } from "./clip.ts";
import { latestFold } from "./fold.ts";
import { type ClipDeps, clip, MIN_CLIPPED_TOKENS } from "./shorten.ts";

export interface Summaries {
  /** The history's first turn, if that is the summary of a compaction. */
  compacted: Part[];
  folded: Part[];
  /** How many turns from the start the fold stands for. */
  foldedTurns: number;
}

/** One that was written for a larger model is shortened to `tokens`. */
export function summariesOf(
  turns: Turn[],
  folds: readonly Fold[],
  tokens: number,
  deps: ClipDeps,
): Summaries {
  const { sizeOf, count } = deps.sizer;
  const brief = (part: Part): Part => withText(part, abridge(part.text, tokens, count));
  // A compaction's summary quotes the user, and is in the history to be recalled.
  const recallable = (part: Part): Part =>
    sizeOf([part]) > tokens && tokens >= MIN_CLIPPED_TOKENS
      ? clip(part, tokens, deps)
      : brief(part);
  const { fold, end } = latestFold(turns, folds);
  return {
    compacted: turns[0]?.lead.kind === "summary" ? [recallable(turns[0].lead)] : [],
    folded: fold
      ? [brief(notePart(`[Summary of the earlier turns]\n${fold.summary}`, "summary"))]
      : [],
    foldedTurns: end,
  };
}
