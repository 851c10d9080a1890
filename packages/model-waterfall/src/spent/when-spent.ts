// What follows when the plan in use is spent or bars Pi, and the words for it.
import { PLANS, type RungId } from "../plans.ts";
import { RUNGS } from "../rungs/index.ts";
import type { WaterfallSettings } from "../settings.ts";
import { type Mark, spentText } from "../usage/marks.ts";

export interface Situation {
  whenSpent: WaterfallSettings["whenSpent"];
  kind: Mark["kind"];
  /** The best rung that is ready. */
  next: RungId | undefined;
  /** Who put the work on this model. "default" is Pi's own settings. */
  chosenBy: "waterfall" | "default" | "user";
}

/** Where there is no one to ask, "ask" moves nothing. */
export function whatFollows(situation: Situation): "move" | "ask" | "stay" {
  const { whenSpent, kind, next, chosenBy } = situation;
  if (!next) return whenSpent === "ask" && kind === "spent" ? "ask" : "stay";
  if (whenSpent === "switch") return "move";
  // A bar never resets, so there is nothing to weigh unless the next rung is less private.
  const unwanted = chosenBy === "waterfall" || (chosenBy === "default" && whenSpent === "ask");
  return kind === "barred" && unwanted && !PLANS[next].freeTerms ? "move" : whenSpent;
}

/** "Claude is spent until 17:03." */
export function markText(id: RungId, mark: Mark, now: number): string {
  const { name } = PLANS[id];
  return mark.kind === "barred" ? `${name} refuses this login.` : spentText(name, mark, now);
}

/** In full, for the refusal that shows it. */
export function refusalText(id: RungId, mark: Mark, now: number): string {
  return (mark.kind === "barred" && RUNGS[id].barred?.explanation) || markText(id, mark, now);
}

export function continueQuestion(next: RungId): string {
  const { name, freeTerms } = PLANS[next];
  return `Continue on ${name}?${freeTerms ? " What is sent there may be kept and trained on." : ""}`;
}
