// How a cut divides its room: what the prompt and tools leave of the limit.
import type { FileRoom } from "./excerpt-blocks.ts";

export const SHARE = { userMessages: 0.22, recent: 0.08, log: 0.04, files: 0.15, pinnedFiles: 0.5 };

/**
 * What a cut leaves free, so that the requests after it only append. Old turns are worth least,
 * and blocks that a service has cached cost least. A turn is no smaller on a small budget, so a
 * part of it is fixed.
 */
const FREE = { afterTurns: 0.45, afterFiles: 0.3, afterOldFiles: 0.15, fixedTokens: 1000 };
const MAX_LOG_TOKENS = 1500;
const MAX_FILE_TOKENS = 12_000;

export interface OldRoom {
  /** For the old turns, the log and the files together, unless the last two need more. */
  tokens: number;
  /** No turn is dropped if the other layers can get down to this. */
  mostTokens: number;
  logTokens: number;
  files: FileRoom;
}

/** Divides what is `left` once the newest turns, the user's words and the recent zone are in. */
export function oldRoom(room: number, left: number, pinned: boolean): OldRoom {
  const leaving = (share: number): number =>
    left - room * share - Math.min(FREE.fixedTokens, room / 6);
  const logTokens = Math.min(left, room * SHARE.log, MAX_LOG_TOKENS);
  const least = room * (pinned ? SHARE.pinnedFiles : SHARE.files);
  const forFiles = (share: number): number =>
    Math.min(left, Math.max(least, Math.min(leaving(share), MAX_FILE_TOKENS))) - logTokens;
  const files = { tokens: forFiles(FREE.afterFiles), withOldTokens: forFiles(FREE.afterOldFiles) };
  const mostTokens = Math.max(leaving(FREE.afterOldFiles), files.withOldTokens + logTokens);
  return { tokens: leaving(FREE.afterTurns), mostTokens, logTokens, files };
}
