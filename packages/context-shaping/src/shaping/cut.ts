// Puts a cut together. What changes least comes first, so that even a new cut shares a prefix with
// the last: what was said, the fold, the log, the excerpts, and then the recent turns.
import type { Fold } from "../entries.ts";
import type { Turn } from "../history/history.ts";
import type { FileLine, KnownFiles } from "../history/known-files.ts";
import { notePart, type Part } from "../history/part.ts";
import { ALL_MESSAGES_ID, RECALL_TOOL } from "../names.ts";
import { pinnedFiles } from "./excerpts.ts";
import { actionLog } from "./log.ts";
import { type Saved, savedBy } from "./saved.ts";
import { MIN_SHARED_TOKENS, shareOut } from "./share-out.ts";
import type { ShortenDeps } from "./shorten.ts";
import { summariesOf } from "./summaries.ts";
import { ANSWERED, threadBefore, withGapsMarked } from "./thread.ts";

/** What stands for the start of a history, unchanged from one request to the next. */
export interface Cut {
  /** The last turn that it stands for. Later ones are appended as they are. */
  last: Turn | undefined;
  parts: Part[];
  /** Where in the parts the log and the excerpts end, and the recent turns begin. */
  notesEnd: number;
  /** The turns before this one are dropped, but for what was said in them. */
  turnsFrom: number;
  /** The lines that its excerpts show, and their files. */
  excerpted: { lines: FileLine[]; paths: string[] };
  /** Whether it has the line anywhere, or a turn after it does. */
  shows(line: FileLine): boolean;
  /** The user's messages that are not whole. */
  shortened: Part[];
  /** How many lines of each read it shows, where it clipped the newest, by the output's id. */
  clipped: Record<string, number>;
  saved: Saved;
  pinned: string[];
}

const INTRO = notePart(
  `[Earlier turns were removed to fit the context. Messages marked ${ANSWERED}have had your reply; their rules still hold. Carry on with the latest.]`,
  "log",
);
/** For that, the note on messages that are left out, and the log's heading. */
const NOTES_TOKENS = 85;
export const MIN_ROOM_TOKENS = MIN_SHARED_TOKENS + NOTES_TOKENS;

function logOf(dropped: Turn[], leftOut: number, tokens: number, deps: ShortenDeps): Part[] {
  const how = deps.canRecall ? `${RECALL_TOOL} id "${ALL_MESSAGES_ID}"` : "ask the user";
  const done = actionLog(dropped, tokens, deps.sizer.count);
  const notes = [
    leftOut > 0 && `[${leftOut} of the user's messages are left out; to see them, ${how}]`,
    done && `[Done in the removed turns]\n${done}`,
  ].filter(Boolean);
  return notes.length > 0 ? [notePart(notes.join("\n"), "log")] : [];
}

/** `room` is what the prompt and tools leave of the limit, and at least `MIN_ROOM_TOKENS`. */
export async function cut(
  turns: Turn[],
  files: KnownFiles,
  folds: readonly Fold[],
  room: number,
  deps: ShortenDeps,
): Promise<Cut> {
  const forSummary = (room - MIN_ROOM_TOKENS) / 4;
  const { compacted, folded, foldedTurns } = summariesOf(turns, folds, forSummary, deps);
  const { newest, newestFrom, recent, said, shortened, logTokens, excerpts, inView } =
    await shareOut(
      { turns, files, compactedTurns: compacted.length, foldedTurns },
      room - NOTES_TOKENS - deps.sizer.sizeOf([...compacted, ...folded]),
      deps,
    );
  const excerpted = new Set(excerpts.lines);
  const firstReply = turns.findIndex(({ lead }) => lead.kind === "replies");
  const turnsFrom = recent.from > compacted.length ? recent.from : 0;
  // With nothing dropped, the notes go after the opening messages.
  const notesAt = Math.max(recent.from, Math.min(firstReply, newestFrom));
  const formsOf = (some: Turn[]): Part[] =>
    some.flatMap((turn) =>
      recent.forms.has(turn.lead)
        ? turn.parts.map((part) => recent.forms.get(part) ?? part)
        : (said.get(turn) ?? []),
    );
  const leftOut = shortened.filter((turn) => !said.has(turn)).length;
  const tail = [...formsOf(turns.slice(notesAt)), ...(newest.retold ? [newest.retold] : [])];
  const parts = withGapsMarked([
    ...compacted,
    ...(turnsFrom > 0 ? [INTRO] : []),
    ...threadBefore(turns, recent.from, said),
    ...formsOf(turns.slice(recent.from, notesAt)),
    ...folded,
    ...logOf(turns.slice(0, turnsFrom), leftOut, logTokens, deps),
    ...(excerpts.text ? [notePart(excerpts.text, "files")] : []),
    ...tail,
  ]);
  return {
    last: turns.at(-1),
    parts,
    notesEnd: tail[0] ? parts.indexOf(tail[0]) : parts.length,
    turnsFrom,
    excerpted: excerpts,
    shows: (line) => excerpted.has(line) || line.source.turn >= turns.length || inView(line),
    shortened: shortened.map(({ lead }) => lead).filter(({ kind }) => kind === "user"),
    clipped: newest.clipped,
    saved: savedBy(turns, { ...recent, said, foldedTurns, newestFrom }),
    pinned: pinnedFiles(files, turns.length),
  };
}
