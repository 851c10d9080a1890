// Chooses among the user's messages by what they say, and shortens those that cannot stay whole.
import { sum } from "../counting/sizer.ts";
import type { Turn } from "../history/history.ts";
import { type Part, perPart } from "../history/part.ts";
import { type ClipDeps, clip, MIN_CLIPPED_TOKENS } from "./shorten.ts";

export interface UserMessages {
  /** What matters most comes first. A message that was typed again is there once. */
  ranked: Turn[];
  /** The first of those, which say what the work is: the latest, a specification, and the task. */
  briefs: Turn[];
  /** Where the talk in hand begins. */
  threadFrom: number;
}

/** What it costs to mark a message as answered. */
export const MARK_TOKENS = 3;
const MAX_CANDIDATES = 1000;
const SAMPLE_CHARS = 20_000;
/** Nobody writes this much prose but to specify something. */
const SPECIFICATION_CHARS = 600;
const RULE = /\b(never|always|must|do not|don['’]?t|only|make sure|remember|from now on)\b/i;
/** Found in logs and code, and seldom in a sentence. */
const NOT_A_WORD = /[\d_=/\\{}<>[\]|]|\w[.(:]\w|^\W+$/u;

/** In order of how much it matters that the message stays. */
const GISTS = ["specification", "rule", "remark", "paste"] as const;
type Gist = (typeof GISTS)[number];

const gistOf = perPart(({ text }): Gist => {
  const words = text.slice(0, SAMPLE_CHARS).match(/\S+/g) ?? [];
  const isWord = (word: string): boolean => !NOT_A_WORD.test(word) || /[^\0-\u2fff]/.test(word);
  const all = sum(words, (word) => word.length);
  const prose = sum(words.filter(isWord), (word) => word.length);
  const lines = text.slice(0, SAMPLE_CHARS).split("\n");
  const stamped = lines.filter((line) => /^\W*(\d\d[\d:./-]{5}|at |[A-Z]{4,5}\b)/.test(line));
  const isPasted = prose < all / 2 || (lines.length > 4 && stamped.length > lines.length / 2);
  if (text.length >= SPECIFICATION_CHARS) return isPasted ? "paste" : "specification";
  return RULE.test(text) ? "rule" : "remark";
});

/** The first message typed, or with none before the first reply, what prompted that. */
function taskOf(turns: Turn[]): Turn | undefined {
  const reply = turns.findIndex(({ lead }) => lead.kind === "replies");
  const opening = reply < 0 ? turns : turns.slice(0, reply);
  return (
    opening.find(({ lead }) => lead.kind === "user") ??
    opening.findLast(({ lead }) => lead.kind === "extension") ??
    turns.find(({ lead }) => lead.kind === "user")
  );
}

/** Those from `threadFrom` on are part of the talk in hand, and rank next to the briefs. */
export function rankUserMessages(
  turns: Turn[],
  threadFrom = turns.length,
  canStayWhole: (turn: Turn) => boolean = () => false,
): UserMessages {
  const seen = new Set<string>();
  const isNew = ({ lead, index }: Turn): boolean =>
    (!seen.has(lead.text) && !!seen.add(lead.text)) || lead.images > 0 || index >= threadFrom;
  const typed = turns.filter(({ lead }) => lead.kind === "user").slice(-MAX_CANDIDATES);
  const newestFirst = typed.reverse().filter(isNew);
  const task = taskOf(turns);
  const briefs = [
    newestFirst[0],
    newestFirst.find(({ lead }) => gistOf(lead) === "specification"),
    // A specification can be mostly code or figures, and so look like a paste.
    newestFirst.find((turn) => turn.index >= threadFrom && isPaste(turn) && canStayWhole(turn)),
    task && (task.lead.kind !== "user" || gistOf(task.lead) !== "paste") ? task : undefined,
  ].filter((turn) => turn !== undefined);
  const rank = ({ lead, index }: Turn): number =>
    index >= threadFrom && gistOf(lead) !== "paste" ? -1 : GISTS.indexOf(gistOf(lead));
  const others = newestFirst.sort((a, b) => rank(a) - rank(b));
  return { ranked: [...new Set([...briefs, ...others])], briefs: [...new Set(briefs)], threadFrom };
}

export function isPaste({ lead }: Turn): boolean {
  return gistOf(lead) === "paste";
}

export function wholeTokens(turns: Turn[], { sizer }: ClipDeps): number {
  return sum(turns, (turn) => sizer.sizeOf(turn.parts) + MARK_TOKENS);
}

/** Each message whole if it fits, in order of rank, and else shortened. Past `tokens`, left out. */
export function keepUserMessages(
  { ranked, briefs, threadFrom }: UserMessages,
  tokens: number,
  deps: ClipDeps,
): Map<Turn, Part> {
  const sizeOf = (turn: Turn): number => wholeTokens([turn], deps);
  const leastOf = (turn: Turn): number => Math.min(sizeOf(turn), MIN_CLIPPED_TOKENS + MARK_TOKENS);
  const kept = new Map<Turn, Part>();
  let left = tokens;
  let owed = sum(ranked, leastOf);
  for (const [at, turn] of ranked.entries()) {
    const least = leastOf(turn);
    owed -= least;
    if (least > left) continue;
    // One long message must not crowd out all the others, of which a rule may take one line.
    const forBriefs = Math.min(left / 2, sum(briefs.slice(at + 1), sizeOf));
    const spare = Math.max(least, left - Math.max(forBriefs, Math.min(owed, left / 4)));
    const isBrief = at < briefs.length;
    const isWhole = sizeOf(turn) <= (isBrief ? left - (isPaste(turn) ? forBriefs : 0) : spare);
    // A paste that has been dealt with needs only its two ends.
    const forPaste = turn.index < threadFrom ? least : Math.max(least, spare / 2);
    const share = isPaste(turn) && !isBrief ? forPaste : spare;
    const part = isWhole ? turn.lead : clip(turn.lead, share - MARK_TOKENS, deps);
    kept.set(turn, part);
    left -= deps.sizer.sizeOf([part]) + MARK_TOKENS;
  }
  return kept;
}
