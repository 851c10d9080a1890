// A fold names the turns that it summarizes by their fingerprints. So it applies on every branch that
// has those turns, and on no other.
import type { Fold } from "../entries.ts";
import type { Turn } from "../history/history.ts";
import { fingerprintOf } from "../history/part.ts";

export function turnFingerprint(turn: Turn | undefined): string {
  return turn ? fingerprintOf(turn.lead.message) : "";
}

export function openingOf(turns: Turn[]): string {
  return turnFingerprint(turns.find(({ lead }) => lead.kind === "replies"));
}

/** The fold that covers most of these turns, and how many it covers. */
export function latestFold(turns: Turn[], folds: readonly Fold[]): { fold?: Fold; end: number } {
  const opening = openingOf(turns);
  const byEnd = new Map(
    folds.filter((fold) => fold.opening === opening).map((fold) => [fold.through, fold]),
  );
  const last =
    byEnd.size > 0 ? turns.findLast((turn) => byEnd.has(turnFingerprint(turn))) : undefined;
  return last ? { fold: byEnd.get(turnFingerprint(last)), end: last.index + 1 } : { end: 0 };
}
