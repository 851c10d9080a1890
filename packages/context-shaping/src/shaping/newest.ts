// The turns that the model has yet to answer. They go whole unless they would break the budget
// by themselves.
import { MESSAGE_TOKENS } from "@pi-thrift/quota/size/estimate";
import { fileReadOf } from "../history/actions.ts";
import { partsOf, type Turn } from "../history/history.ts";
import { idOf, notePart, type Part } from "../history/part.ts";
import { fairCap } from "./clip.ts";
import { fullStoryOf, transcriptOf } from "./log.ts";
import { clip, clipRead, isOutput, MIN_CLIPPED_TOKENS, type ShortenDeps, trim } from "./shorten.ts";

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

export interface Newest {
  /** How each of their parts is sent. */
  forms: Map<Part, Part>;
  /** Arguments and signed thinking cannot be shortened, so turns made of them become this note. */
  retold?: Part;
  clipped: Record<string, number>;
  tokens: number;
}

/** Clips their output, and then their prose too. */
export async function fitNewest(turns: Turn[], room: number, deps: ShortenDeps): Promise<Newest> {
  const { sizeOf, count } = deps.sizer;
  const tokens = room / (1 + UNSEEN_MARGIN);
  const parts = partsOf(turns);
  const sizes = parts.filter(isOutput).map((part) => sizeOf([part]));
  const actions = new Map(turns.flatMap((turn) => turn.actions.map((each) => [each.result, each])));
  const clipped: Newest["clipped"] = {};
  async function fitOutput(part: Part, cap: number): Promise<Part> {
    if (sizeOf([part]) <= cap) return part;
    const action = actions.get(part);
    const read = action && fileReadOf(action);
    if (!read) return clip(part, cap, deps);
    const made = await clipRead(action, read, cap, deps);
    clipped[idOf(part)] = made.lines;
    return made.part;
  }

  for (const shorten of [(part: Part): Part => part, trim]) {
    const left = tokens - sizeOf(parts.filter((part) => !isOutput(part)).map(shorten));
    const cap = fairCap(sizes, left);
    if (left < 0 || cap < MIN_CLIPPED_TOKENS) continue;
    const forms = new Map<Part, Part>();
    for (const part of parts)
      forms.set(part, isOutput(part) ? await fitOutput(part, cap) : shorten(part));
    return { forms, clipped, tokens: sizeOf([...forms.values()]) };
  }
  for (const action of actions.values()) if (fileReadOf(action)) clipped[idOf(action.result)] = 0;
  const told = transcriptOf(fullStoryOf(turns), tokens - MESSAGE_TOKENS - count(RETOLD), count);
  const retold = notePart(RETOLD + told, "log");
  return { forms: new Map(), retold, clipped, tokens: sizeOf([retold]) };
}
