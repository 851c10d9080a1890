// The turns that the model has yet to answer. They go whole unless they would break the budget
// by themselves.
import { MESSAGE_TOKENS } from "@pi-thrift/quota/size/estimate";
import { partsOf, type Turn } from "../history/history.ts";
import { notePart, type Part } from "../history/part.ts";
import { fairCap } from "./clip.ts";
import { transcriptOf } from "./log.ts";
import { clip, isOutput, MIN_CLIPPED_TOKENS, type ShortenDeps, trim } from "./shorten.ts";

/** Text that the model has not counted yet may suit its tokenizer less well than the rest did. */
export const UNSEEN_MARGIN = 0.12;
const MAX_NEWEST_TURNS = 8;
const RETOLD =
  "[The latest turn is too large to repeat, so here it is in brief. Its tool calls did run. To see more, read the files or ask for less at a time.]\n";

/** The last turn, the messages sent along with it, and any results that those interrupted. */
export function newestFrom(turns: Turn[]): number {
  let at = Math.max(0, turns.length - 1);
  let typed = turns[at]?.lead.kind === "user";
  while (turns[at]?.lead.kind !== "replies" && turns.length - at < MAX_NEWEST_TURNS) {
    const before = turns[at - 1];
    const kind = before?.lead.kind;
    if (!before || kind === "summary" || (kind === "user" && typed)) break;
    if (kind === "replies" && before.actions.length === 0) break;
    typed ||= kind === "user";
    at--;
  }
  return at;
}

/**
 * Clips their output, and then their prose too. Undefined if that is not enough.
 * The `kept` ones stay whole, and are not counted against `tokens`.
 */
export function clipTurns(
  turns: Turn[],
  kept: ReadonlySet<Turn>,
  tokens: number,
  deps: ShortenDeps,
): Part[] | undefined {
  const { sizeOf } = deps.sizer;
  const loose = partsOf(turns.filter((turn) => !kept.has(turn)));
  const outputs = new Set(loose.filter(isOutput));
  const sizes = [...outputs].map((part) => sizeOf([part]));
  const actions = new Map(turns.flatMap((turn) => turn.actions.map((each) => [each.result, each])));
  for (const shorten of [(part: Part): Part => part, trim]) {
    const left = tokens - sizeOf(loose.filter((part) => !outputs.has(part)).map(shorten));
    const cap = fairCap(sizes, left);
    if (left < 0 || cap < MIN_CLIPPED_TOKENS) continue;
    return partsOf(turns).map((part) =>
      outputs.has(part) && sizeOf([part]) > cap
        ? clip(part, actions.get(part), cap, deps)
        : shorten(part),
    );
  }
  return undefined;
}

/** Arguments and signed thinking cannot be shortened, so turns made of them become a note. */
export function retellTurns(turns: Turn[], tokens: number, { sizer }: ShortenDeps): Part {
  const room = tokens - MESSAGE_TOKENS - sizer.count(RETOLD);
  return notePart(RETOLD + transcriptOf(turns, room, sizer.count), "log");
}
