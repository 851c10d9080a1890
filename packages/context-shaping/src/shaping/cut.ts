// Shares out a request's room when its history no longer fits. What must stay comes first, then
// the newest turn, the user's words, a recent zone, the working files, and last the old turns.
import { sum } from "../counting/sizer.ts";
import type { Turn, TurnHistory } from "../history/history.ts";
import type { Part } from "../history/part.ts";
import { anchorsOf, type Shortfall } from "./anchors.ts";
import { assemble } from "./assemble.ts";
import { type ExcerptBlock, planFiles } from "./excerpt-blocks.ts";
import { pinnedFiles } from "./excerpts.ts";
import type { Fold } from "./fold.ts";
import { applyLayers, MIN_LOG_TOKENS, type Saved } from "./layers.ts";
import { clipTurns, newestFrom, retellTurns, UNSEEN_MARGIN } from "./newest.ts";
import { oldRoom, SHARE } from "./shares.ts";
import { MIN_CLIPPED_TOKENS, type ShortenDeps } from "./shorten.ts";
import { keepUserMessages } from "./user-messages.ts";
import type { FileView } from "./working-files.ts";

/** What stands for the start of a history, unchanged from one request to the next. */
export interface Cut {
  /** The last turn that it stands for. Later ones are appended as they are. */
  last: Turn | undefined;
  parts: Part[];
  /** The first of the parts, which the next cut may be able to begin with too. */
  head: Part[];
  blocks: ExcerptBlock[];
  view: FileView;
  saved: Saved;
  pinned: string[];
}

export interface CutJob {
  history: TurnHistory;
  folds: readonly Fold[];
  /** What the prompt and tools leave of the limit. */
  room: number;
  previous: Cut;
}

export function cut(
  { history, folds, room, previous }: CutJob,
  deps: ShortenDeps,
): Cut | Shortfall {
  const { turns } = history;
  const { sizer } = deps;
  const anchors = anchorsOf(turns, folds, room, sizer);
  const kept = new Set([...turns.slice(0, anchors.compacted.length), ...anchors.turns]);
  const loose = (some: Turn[]): Turn[] => some.filter((turn) => !kept.has(turn));
  const cost = (some: Turn[]): number => sum(loose(some), (turn) => sizer.sizeOf(turn.parts));
  let left = room - anchors.tokens - MIN_LOG_TOKENS;

  let to = Math.max(newestFrom(turns), anchors.compacted.length);
  const newest = turns.slice(to);
  if (left < Math.min(cost(newest), MIN_CLIPPED_TOKENS)) return anchors.sizes;
  const inHead = new Set(previous.head);
  const wasSent = (turn: Turn): boolean =>
    turn.index >= previous.view.turnsFrom || inHead.has(turn.lead);
  const typedIn = (tokens: number): Turn[] =>
    keepUserMessages(
      loose(turns.slice(0, to)),
      wasSent,
      Math.min(tokens, room * SHARE.userMessages),
      sizer,
    );

  const oversized = cost(newest) > Math.max(MIN_CLIPPED_TOKENS, left / (1 + UNSEEN_MARGIN));
  let shortened: Part[] = [];
  let newestTokens = cost(newest);
  if (oversized) {
    const others = cost(typedIn(left / 2)) + room * SHARE.log;
    const tokens = Math.max(MIN_CLIPPED_TOKENS, (left - others) / (1 + UNSEEN_MARGIN));
    const clipped = clipTurns(newest, kept, tokens, deps);
    shortened = clipped ?? [retellTurns(loose(newest), tokens, deps)];
    const paid = new Set([...kept].map((turn) => turn.lead));
    newestTokens = sizer.sizeOf(shortened.filter((part) => !paid.has(part)));
    if (!clipped) to = turns.length;
  }
  const saved = { clipped: cost(newest) - newestTokens };
  left = Math.max(0, left - newestTokens * (1 + UNSEEN_MARGIN));

  const typed = typedIn(left);
  left -= cost(typed);
  for (const turn of typed) kept.add(turn);

  let zone = oversized ? -1 : Math.min(left, room * SHARE.recent);
  for (; to > anchors.compacted.length && zone >= 0; to--) {
    const size = cost(turns.slice(to - 1, to));
    if (size > zone) break;
    zone -= size;
    left -= size;
  }

  const pinned = pinnedFiles(history);
  const space = oldRoom(room, left, pinned.length > 0);
  const old = applyLayers(
    {
      turns,
      from: Math.min(anchors.foldedTurns, to),
      to,
      whole: oversized ? [] : turns.slice(to),
      kept,
      files: planFiles(history, to, previous.blocks, space.files, sizer),
      room: space,
      // A retold turn is a user message, which some models refuse straight after a tool result.
      dropAll: oversized && to === turns.length,
    },
    deps,
  );

  const { head, rest } = assemble(anchors, kept, old, previous.head);
  return {
    last: oversized ? turns.at(-1) : turns[to - 1],
    parts: [...head, ...rest, ...shortened],
    head,
    blocks: old.blocks,
    view: old.view,
    saved: { ...old.saved, ...saved },
    pinned,
  };
}
