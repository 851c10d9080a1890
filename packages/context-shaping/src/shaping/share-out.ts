// Shares out a request's room when its history no longer fits. Each of these takes what it needs of
// what the ones before it leave: the newest turn, the recent output, the user's words, the model's
// last answers, the log, the working files, and older turns. What was said has a claim on a part of
// the room before its turn comes, so that no amount of output can crowd it out.
import type { ToolAction } from "../history/actions.ts";
import { partsOf, type Turn } from "../history/history.ts";
import type { FileLine, KnownFiles } from "../history/known-files.ts";
import { type Part, withText } from "../history/part.ts";
import { excerptsOf } from "./excerpts.ts";
import { fitNewest, type Newest, newestFrom, UNSEEN_MARGIN } from "./newest.ts";
import { outlineOf } from "./outlines.ts";
import { pointersIn } from "./pointers.ts";
import { type RecentTurns, reachBack, recentFrom } from "./recent-turns.ts";
import { MIN_CLIPPED_TOKENS, type ShortenDeps } from "./shorten.ts";
import { keepAnswers, threadFrom } from "./thread.ts";
import {
  isPaste,
  keepUserMessages,
  MARK_TOKENS,
  rankUserMessages,
  type UserMessages,
  wholeTokens,
} from "./user-messages.ts";
import { chooseExcerpts, outOfView, type ShownExcerpts, showExcerpts } from "./working-files.ts";

export interface Material {
  turns: Turn[];
  files: KnownFiles;
  /** How many turns from the start are a compaction's summary, and how many the fold stands for. */
  compactedTurns: number;
  foldedTurns: number;
}

export interface Shares {
  newest: Newest;
  newestFrom: number;
  recent: RecentTurns;
  /** The user's messages and the model's answers that stay wherever they are. */
  said: Map<Turn, Part>;
  /** The user's messages that are not whole. */
  shortened: Turn[];
  logTokens: number;
  excerpts: ShownExcerpts;
  /** Whether the turns that are kept have the line. */
  inView(line: FileLine): boolean;
}

/** The least in which a clipped message and a clipped result can go together. */
export const MIN_SHARED_TOKENS = 2 * MIN_CLIPPED_TOKENS + 30;
const MAX_LOG_TOKENS = 1500;
const FILE_TOKENS = { first: 2000, most: 12_000 };

/** These in full, and an eighth of the room for the user's other messages, where the rules are. */
function claimOf(briefs: Turn[], user: UserMessages, room: number, deps: ShortenDeps): number {
  const others = wholeTokens(user.ranked.slice(user.briefs.length), deps);
  return wholeTokens(briefs, deps) + Math.min(others, room / 8);
}

/** Gives the reads that were crowded out an outline each, and says what those took. */
async function addOutlines(
  reads: ToolAction[],
  forms: Map<Part, Part>,
  tokens: number,
  { sizer }: ShortenDeps,
): Promise<number> {
  let taken = 0;
  for (const action of reads) {
    const form = forms.get(action.result) ?? action.result;
    const outline = await outlineOf(action, (tokens - taken) / 4, sizer.count);
    forms.set(action.result, withText(form, form.text + outline));
    taken += sizer.count(outline);
  }
  return taken;
}

/**
 * A third stays free, so that the next requests only append and a service's cache keeps hitting.
 * That is worth less than the first excerpts, or than a file that was just read.
 */
function freeTokens(left: number, { crowdedOut }: RecentTurns): number {
  return Math.max(0, Math.min(left / (crowdedOut.length > 0 ? 10 : 3), left - FILE_TOKENS.first));
}

export async function shareOut(
  { turns, files, compactedTurns, foldedTurns }: Material,
  room: number,
  deps: ShortenDeps,
): Promise<Shares> {
  const { sizeOf, count } = deps.sizer;
  const spare = room - MIN_SHARED_TOKENS;
  const to = Math.max(newestFrom(turns), compactedTurns);
  const talkFrom = threadFrom(turns);
  const firstRecent = Math.max(compactedTurns, recentFrom(turns), talkFrom);
  const talk = turns.slice(talkFrom, to + 1);
  const leastAnswers = keepAnswers(talk, to, spare / 8, deps);
  const user = rankUserMessages(turns, talkFrom, (turn) => sizeOf(turn.parts) <= room / 2);
  let left = room - sizeOf([...leastAnswers.values()]);

  const claim = Math.min(left / 2, claimOf(user.briefs, user, left, deps));
  const workIn = (from: number, end?: number): Turn[] =>
    turns
      .slice(from, end)
      .filter((turn) => turn.lead.kind !== "user" && !user.briefs.includes(turn));
  // Output that must be clipped anyway leaves a quarter for the recent output before it.
  const isOversized = sizeOf(partsOf(workIn(to))) * (1 + UNSEEN_MARGIN) > left - claim;
  const before = isOversized ? Math.min(sizeOf(partsOf(workIn(firstRecent, to))), spare / 4) : 0;
  const newest = await fitNewest(workIn(to), left - claim - before, deps);
  const unread = wholeTokens(
    user.briefs.filter(({ index }) => index >= to),
    deps,
  );
  left -= newest.tokens * (1 + UNSEEN_MARGIN);
  left -= Math.min(unread, left) * UNSEEN_MARGIN;

  // A paste has been read once the model has replied. A specification is needed to the end.
  const lasting = user.briefs.filter((turn) => turn.index >= to || !isPaste(turn));
  const forBriefs = Math.min(left, Math.max(claim, claimOf(lasting, user, left, deps)));
  const { forms, retold } = newest;
  const recent: RecentTurns = { from: retold ? turns.length : to, forms, crowdedOut: [] };
  const paid = new Map([...leastAnswers, ...user.briefs.map((turn) => [turn, turn.lead] as const)]);
  // A retold turn is a user message, which some models refuse straight after a tool result.
  const reach = (from: number, tokens: number, isOld: boolean): number =>
    retold ? 0 : reachBack(turns, recent, { from, tokens, isOld, paid }, deps);
  left -= reach(firstRecent, left - forBriefs, false);

  // Talk leaves a third for the work, or a long session would have no room for any file.
  const words = keepUserMessages(user, Math.min(left, Math.max(forBriefs, (room * 2) / 3)), deps);
  left +=
    sizeOf([...leastAnswers.values()]) - sizeOf([...words.values()]) - words.size * MARK_TOKENS;
  const answers = keepAnswers(talk, to, Math.min(left, Math.max(spare / 8, (left * 2) / 3)), deps);
  left -= sizeOf([...answers.values()]);

  left -= await addOutlines(recent.crowdedOut, forms, left, deps);
  const logTokens = Math.max(0, Math.min(left, room / 25, MAX_LOG_TOKENS));
  left -= logTokens + freeTokens(left - logTokens, recent);

  const inView = ({ source }: FileLine): boolean =>
    source.written
      ? source.turn >= recent.from
      : forms.get(source.result) === source.result || (source.turn >= to && !retold);
  const all = excerptsOf(files, pointersIn(turns.slice(firstRecent), files), turns.length);
  const chosen = chooseExcerpts(outOfView(all, inView), Math.min(left, FILE_TOKENS.most), count);
  reach(
    Math.max(compactedTurns, foldedTurns),
    left - showExcerpts(chosen, inView, count).tokens,
    true,
  );
  return {
    newest,
    newestFrom: to,
    recent,
    said: new Map([...answers, ...words]),
    shortened: user.ranked.filter((turn) => words.get(turn) !== turn.lead),
    logTokens,
    excerpts: showExcerpts(chosen, inView, count),
    inView,
  };
}
