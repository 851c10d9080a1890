// Shares out a request's room when its history no longer fits. What must stay comes first, then
// the newest turn, the user's words, a recent zone, the working files, and last the old turns.
import { sum } from "../counting/sizer.ts";
import type { Fold } from "../entries.ts";
import type { Turn, TurnHistory } from "../history/history.ts";
import type { Part } from "../history/part.ts";
import { anchorsOf, type Shortfall } from "./anchors.ts";
import { type ExcerptBlock, planFiles } from "./excerpt-blocks.ts";
import { pinnedFiles } from "./excerpts.ts";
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

/** Begins with whatever the last request began with, so that even a cut shares a prefix with it. */
function inCachedOrder(parts: Part[], before: Part[]): Part[] {
  const rest = [...parts];
  const same: Part[] = [];
  for (const old of before) {
    const at = rest.findIndex(
      (part) => part === old || (part.kind === "summary" && part.text === old.text),
    );
    // The user's messages must stay in the order that they were said.
    if (at < 0 || (at > 0 && old.kind === "user" && rest[0]?.kind === "user")) break;
    same.push(...rest.splice(at, 1));
  }
  return [...same, ...rest];
}

/** `room` is what the prompt and tools leave of the limit. */
export function cut(
  history: TurnHistory,
  folds: readonly Fold[],
  room: number,
  previous: Cut,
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

  // What changes least comes first: the user's earlier words, the summaries and the excerpt blocks.
  const { compacted, folded } = anchors;
  const { turnsFrom } = old.view;
  const firstReply = old.parts.findIndex((part) => part.kind === "replies");
  // With nothing dropped, the excerpt blocks go after the opening messages.
  const opening = turnsFrom > 0 ? 0 : firstReply < 0 ? old.parts.length : firstReply;
  const earlier = [...kept]
    .filter((turn) => turn.index < turnsFrom)
    .sort((a, b) => a.index - b.index);
  const said = [...earlier.map((turn) => turn.lead), ...old.parts.slice(0, opening)];
  const blocks = old.blocks.map((block) => block.part);
  const stable = [...compacted, ...said.slice(compacted.length), ...folded, ...blocks];
  const head = inCachedOrder(stable, previous.head);
  return {
    last: oversized ? turns.at(-1) : turns[to - 1],
    parts: [...head, ...old.log, ...old.parts.slice(opening), ...shortened],
    head,
    blocks: old.blocks,
    view: old.view,
    saved: { ...old.saved, ...saved },
    pinned,
  };
}
