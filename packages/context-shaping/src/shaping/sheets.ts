// A sheet is one message of excerpts. A cut sends the last cut's sheets again while they are
// still true and nearly as useful as new ones, since a service has them cached.
import { type Scale, sum } from "../counting/scale.ts";
import type { History } from "../history/history.ts";
import type { Line } from "../history/known-files.ts";
import type { Part } from "../history/part.ts";
import { excerptsOf } from "./excerpts.ts";
import { type Chosen, chooseExcerpts, outOfView, type View } from "./working-files.ts";

export interface Sheet {
  part: Part;
  lines: Line[];
}

export interface FileRoom {
  /** For a fresh choice. */
  tokens: number;
  /** For old sheets with new excerpts after them, which cost less to send. */
  withOldTokens: number;
}

export interface FilePlan {
  sheets: Sheet[];
  /** For a new sheet, to the extent that they end up out of view. */
  excerpts: Chosen[];
  /** With none of the turns before `to`, but with the sheets. */
  view: View;
}

const NEARLY = 0.75;

export function planFiles(
  history: History,
  to: number,
  earlier: Sheet[],
  room: FileRoom,
  scale: Scale,
): FilePlan {
  const all = excerptsOf(history, () => true);
  function planWith(sheets: Sheet[], tokens: number): FilePlan {
    const view = {
      resultsFrom: to,
      turnsFrom: to,
      shown: new Set(sheets.flatMap((sheet) => sheet.lines)),
    };
    const hidden = outOfView(all, view);
    return { sheets, view, excerpts: chooseExcerpts(hidden, tokens, scale.count) };
  }
  const worth = ({ view, excerpts }: FilePlan): number =>
    sum(
      [...excerpts, ...all.filter(({ lines }) => lines.every((line) => view.shown.has(line)))],
      ({ score, lines }) => score * lines.length,
    );
  // An edit or a newer read replaces the lines that it touches with other objects.
  const isCurrent = ({ lines }: Sheet): boolean => {
    const missing = new Set(lines);
    for (const excerpt of all) for (const line of excerpt.lines) missing.delete(line);
    return missing.size === 0;
  };

  const fresh = planWith([], room.tokens);
  const stale = earlier.findIndex((sheet) => !isCurrent(sheet));
  for (let count = stale < 0 ? earlier.length : stale; count > 0; count--) {
    const sheets = earlier.slice(0, count);
    const left = room.withOldTokens - scale.weigh(sheets.map((sheet) => sheet.part));
    const plan = left >= 0 ? planWith(sheets, left) : undefined;
    if (plan && worth(plan) >= worth(fresh) * NEARLY) return plan;
  }
  return fresh;
}
