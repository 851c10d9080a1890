// Chooses which of the user's earlier messages stay word for word.
import type { Sizer } from "../counting/sizer.ts";
import type { Turn } from "../history/history.ts";

const MAX_CANDIDATES = 1000;
const NEWEST_SHARE = 0.3;

/**
 * All of them, if they fit. Otherwise the newest, and then the shortest: a constraint takes a
 * sentence, and what makes a message long is usually something pasted.
 */
export function chooseUserMessages(turns: Turn[], tokens: number, sizer: Sizer): Turn[] {
  const seen = new Set<string>();
  const newestFirst = turns
    .filter(({ lead }) => lead.kind === "user")
    .slice(-MAX_CANDIDATES)
    .reverse()
    .filter(({ lead }) => lead.images > 0 || (!seen.has(lead.text) && seen.add(lead.text)))
    .map((turn) => ({ turn, size: sizer.sizeOf(turn.parts) }));
  const chosen = new Set<Turn>();
  let used = 0;
  const fill = (ordered: typeof newestFirst, upTo: number, largest: number): void => {
    for (const { turn, size } of ordered) {
      if (chosen.has(turn) || size > largest) continue;
      if (used + size > upTo) break;
      chosen.add(turn);
      used += size;
    }
  };
  fill(newestFirst, tokens * NEWEST_SHARE, (tokens * NEWEST_SHARE) / 2);
  fill(
    newestFirst.toSorted((a, b) => a.size - b.size),
    tokens,
    tokens,
  );
  return [...chosen].sort((a, b) => a.index - b.index);
}

/** Choosing afresh leaves this much of the share taken, so that the next cuts can just add to it. */
const REFILL = 0.8;

/** Like `chooseUserMessages`, but holds to the last choice while it can, since that is a cached prefix. */
export function keepUserMessages(
  turns: Turn[],
  wasSent: (turn: Turn) => boolean,
  tokens: number,
  sizer: Sizer,
): Turn[] {
  const typed = turns.filter(({ lead }) => lead.kind === "user").slice(-MAX_CANDIDATES);
  const totalOf = (some: Turn[]): number => sizer.sizeOf(some.map((turn) => turn.lead));
  if (totalOf(typed) <= tokens) return typed;
  const held = typed.filter(wasSent);
  const size = totalOf(held);
  return size <= tokens && size >= tokens * REFILL ** 2
    ? held
    : chooseUserMessages(typed, tokens * REFILL, sizer);
}
