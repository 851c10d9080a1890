// The one decision: what to send of a history, given a limit and what was sent last time.
import {
  getCurrentSystemMessage,
  type Message,
  type SystemMessage,
  type Usage,
} from "@mariozechner/pi-ai";
import type { Sizer } from "../counting/sizer.ts";
import type { Fold } from "../entries.ts";
import type { CheckedFiles } from "../history/file-check.ts";
import { partsOf, type Turn, type TurnHistory } from "../history/history.ts";
import { type AgentMessages, type Part, partOf } from "../history/part.ts";
import { RECALL_TOOL } from "../names.ts";
import { type Cut, cut, MIN_ROOM_TOKENS } from "./cut.ts";
import { newestFrom, UNSEEN_MARGIN } from "./newest.ts";
import type { ShortenDeps } from "./shorten.ts";
import { followingWork, stillHolds } from "./standing-cut.ts";

export interface ShapeJob extends Pick<ShortenDeps, "seen"> {
  history: TurnHistory;
  checked: CheckedFiles;
  /** In o200k tokens. */
  limitTokens: number;
  sizer: Sizer;
  /** The cut of the last request to this model. It is kept for as long as the rest fits after it. */
  previous: Cut | undefined;
  folds: readonly Fold[];
}

export type Shape =
  | {
      kind: "fitted";
      /** Undefined when the history fits as it is. */
      cut: Cut | undefined;
      parts: Part[];
      tokens: number;
      /** With a margin for the part that the model has not counted before. */
      cautiousTokens: number;
    }
  | { kind: "too-large"; promptTokens: number };

/** About 150 lines. */
const AROUND_WORK_TOKENS = 1500;

/** Until something is cut there is nothing to recall, and the request is as Pi alone would send it. */
export function withoutRecall<Other extends AgentMessages[number]>(
  messages: (Other | SystemMessage)[],
): (Other | SystemMessage)[] {
  const isOther = ({ name }: { name: string }): boolean => name !== RECALL_TOOL;
  return messages.flatMap((message, at): (Other | SystemMessage)[] => {
    if (message.role !== "system" || (message.toolsAdded ?? []).every(isOther)) return [message];
    const { toolsAdded = [], ...rest }: SystemMessage = message;
    if (toolsAdded.length > 1) return [{ ...rest, toolsAdded: toolsAdded.filter(isOther) }];
    return at === 0 || rest.content.length > 0 || rest.sections || rest.toolsRemoved ? [rest] : [];
  });
}

export function promptParts(system: Message[]): Part[] {
  return system.map((message) => partOf(message, "prompt"));
}

/** `start` and then the turns, if all that fits. Stops counting as soon as it does not. */
function append(start: Part[], turns: Turn[], limit: number, sizer: Sizer): Part[] | undefined {
  let left = limit - sizer.sizeOf(start);
  for (let at = turns.length - 1; at >= 0 && left >= 0; at--)
    left -= sizer.sizeOf(turns[at]?.parts ?? []);
  return left >= 0 ? start.concat(partsOf(turns)) : undefined;
}

export async function shape(job: ShapeJob): Promise<Shape> {
  const { history, checked, limitTokens, sizer, previous, folds, seen } = job;
  const { turns } = history;
  const unseen = sizer.sizeOf(partsOf(turns.slice(newestFrom(turns))));
  const appendLimit = limitTokens - unseen * UNSEEN_MARGIN;
  const fitted = (used: Cut | undefined, parts: Part[], unseenTokens: number): Shape => {
    const tokens = sizer.sizeOf(parts);
    const cautiousTokens = Math.min(limitTokens, tokens + unseenTokens * UNSEEN_MARGIN);
    return { kind: "fitted", cut: used, parts, tokens, cautiousTokens };
  };

  const whole = append(promptParts(withoutRecall(history.system)), turns, appendLimit, sizer);
  if (whole) return fitted(undefined, whole, unseen);

  const system = getCurrentSystemMessage(history.system);
  const prompt = promptParts(system ? [system] : []);
  if (previous?.last && turns[previous.last.index] === previous.last) {
    const later = turns.slice(previous.last.index + 1);
    const standing = followingWork(previous, turns, checked, AROUND_WORK_TOKENS, sizer.count);
    const extended = append([...prompt, ...standing.parts], later, appendLimit, sizer);
    if (extended && stillHolds(standing, later, checked)) return fitted(standing, extended, unseen);
  }

  const promptTokens = sizer.sizeOf(prompt);
  const canRecall = system?.toolsAdded?.some(({ name }) => name === RECALL_TOOL) ?? false;
  const deps = { sizer, canRecall, seen, isStale: checked.isStale };
  // Texts that are counted apart can come to a token more once joined, so the result is checked.
  for (let room = limitTokens - promptTokens; room >= MIN_ROOM_TOKENS; ) {
    const made = await cut(turns, checked.files, folds, room, deps);
    const tokens = sizer.sizeOf(made.parts);
    const excess = promptTokens + tokens - limitTokens;
    if (excess <= 0) return fitted(made, [...prompt, ...made.parts], tokens);
    room -= excess;
  }
  return { kind: "too-large", promptTokens };
}

export const NO_USAGE: Usage = {
  input: 0,
  output: 0,
  cacheRead: 0,
  cacheWrite: 0,
  totalTokens: 0,
  cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 },
};

/**
 * Copies that the next hook is free to change. Their usage is zero, since Pi would take it for
 * this request's size and lower `max_tokens` to match, as far as 1.
 */
export function messagesOf(parts: Part[]): Message[] {
  return parts.map(({ message }): Message => {
    if (message.role === "system" || typeof message.content === "string") return { ...message };
    const content = (message.content ?? []).map((block) => ({ ...block }));
    return {
      ...message,
      content,
      ...(message.role === "assistant" && { usage: NO_USAGE }),
    } as Message;
  });
}
