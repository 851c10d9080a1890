// What was said in the turns that a cut drops: the user's messages, and the model's last answers.
import { contentText } from "@mariozechner/pi-ai";
import { sum } from "../counting/sizer.ts";
import type { Turn } from "../history/history.ts";
import { notePart, type Part, partOf, perPart } from "../history/part.ts";
import { type ClipDeps, clip, MIN_CLIPPED_TOKENS } from "./shorten.ts";

/** "Use B" may answer an offer from before the last errand or two. */
const EXCHANGES = 3;
const GAP = "[…]";

export const ANSWERED = "[answered] ";

function isFinalAnswer({ lead, actions }: Turn): boolean {
  return lead.kind === "replies" && actions.length === 0;
}

/** Where the last few exchanges before the latest message begin. */
export function threadFrom(turns: Turn[]): number {
  let at = turns.length;
  for (let typed = 0; at > 0 && typed <= EXCHANGES; )
    if (turns[--at]?.lead.kind === "user") typed++;
  return at;
}

const proseOf = perPart((part): Part => {
  if (part.message.role !== "assistant") return part;
  const content = [{ type: "text" as const, text: contentText(part.message.content) }];
  return partOf({ ...part.message, content, stopReason: "stop" }, part.kind);
});

/** What the model first and last said to each of the latest messages, within `tokens`. */
export function keepAnswers(
  turns: Turn[],
  before: number,
  tokens: number,
  deps: ClipDeps,
): Map<Turn, Part> {
  const { sizeOf } = deps.sizer;
  const speaksToUser = (turn: Turn, at: number): boolean =>
    turn.lead.kind === "replies" &&
    turn.index < before &&
    (isFinalAnswer(turn) || [at - 1, at + 1].some((near) => turns[near]?.lead.kind === "user"));
  const answers = turns
    .filter(speaksToUser)
    .map((turn) => ({ turn, part: proseOf(turn.lead) }))
    .filter(({ part }) => /\S/.test(part.text))
    .slice(-2 * (EXCHANGES + 1));
  const leastOf = ({ part }: { part: Part }): number =>
    Math.min(sizeOf([part]), MIN_CLIPPED_TOKENS);
  const kept = new Map<Turn, Part>();
  let left = tokens;
  let owed = sum(answers, leastOf);
  for (const { turn, part } of answers.reverse()) {
    owed -= leastOf({ part });
    const cap = Math.max(MIN_CLIPPED_TOKENS, left - owed);
    const shown = sizeOf([part]) <= cap ? part : clip(part, cap, deps, turn.lead);
    left -= sizeOf([shown]);
    if (left < 0) break;
    kept.set(turn, shown);
  }
  return kept;
}

const markAnswered = perPart(({ message, kind }): Part => {
  if (message.role !== "user") return partOf(message, kind);
  const { content } = message;
  const [first, ...rest] =
    typeof content === "string" ? [{ type: "text" as const, text: content }] : content;
  const marked =
    first?.type === "text"
      ? [{ ...first, text: ANSWERED + first.text }]
      : [{ type: "text" as const, text: ANSWERED.trim() }, ...(first ? [first] : [])];
  return partOf({ ...message, content: [...marked, ...rest] }, kind);
});

/**
 * The kept messages before `from`, in order. One whose answer is gone would read as work still to
 * do, so it is marked.
 */
export function threadBefore(turns: Turn[], from: number, kept: ReadonlyMap<Turn, Part>): Part[] {
  const parts: Part[] = [];
  let answer: Turn | undefined;
  let isLatest = true;
  let isAnswerShown = false;
  for (let at = turns.length - 1; at >= 0; at--) {
    const turn = turns[at];
    if (!turn) continue;
    if (isFinalAnswer(turn)) [answer, isAnswerShown] = [turn, at >= from || kept.has(turn)];
    const part = at < from ? kept.get(turn) : undefined;
    const isTyped = turn.lead.kind === "user";
    if (part)
      parts.push(isTyped && answer && !isAnswerShown && !isLatest ? markAnswered(part) : part);
    if (isTyped) [isLatest, isAnswerShown] = [false, false];
  }
  return parts.reverse();
}

/** Some services refuse a reply that opens the conversation, or that follows another. */
export function withGapsMarked(parts: Part[]): Part[] {
  return parts.flatMap((part, at) =>
    part.kind === "replies" && (parts[at - 1]?.kind ?? "replies") === "replies"
      ? [notePart(GAP, "log"), part]
      : [part],
  );
}
