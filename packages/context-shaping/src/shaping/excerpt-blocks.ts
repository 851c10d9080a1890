// An excerpt block is one message of excerpts. A cut sends the last cut's blocks again while they are
// still true and nearly as useful as new ones, since a service has them cached.
import { type Sizer, sum } from "../counting/sizer.ts";
import type { TurnHistory } from "../history/history.ts";
import type { FileLine } from "../history/known-files.ts";
import type { Part } from "../history/part.ts";
import { excerptsOf } from "./excerpts.ts";
import { type ChosenExcerpt, chooseExcerpts, type FileView, outOfView } from "./working-files.ts";

export interface ExcerptBlock {
  part: Part;
  lines: FileLine[];
}

export interface FileRoom {
  /** For a fresh choice. */
  tokens: number;
  /** For old blocks with new excerpts after them, which cost less to send. */
  withOldTokens: number;
}

export interface FilePlan {
  blocks: ExcerptBlock[];
  /** For a new block, to the extent that they end up out of view. */
  excerpts: ChosenExcerpt[];
  /** With none of the turns before `to`, but with the excerpt blocks. */
  view: FileView;
}

const NEARLY = 0.75;

export function planFiles(
  history: TurnHistory,
  to: number,
  earlier: ExcerptBlock[],
  room: FileRoom,
  sizer: Sizer,
): FilePlan {
  const all = excerptsOf(history, () => true);
  function planWith(blocks: ExcerptBlock[], tokens: number): FilePlan {
    const view = {
      resultsFrom: to,
      turnsFrom: to,
      shown: new Set(blocks.flatMap((block) => block.lines)),
    };
    const hidden = outOfView(all, view);
    return { blocks, view, excerpts: chooseExcerpts(hidden, tokens, sizer.count) };
  }
  const worth = ({ view, excerpts }: FilePlan): number =>
    sum(
      [...excerpts, ...all.filter(({ lines }) => lines.every((line) => view.shown.has(line)))],
      ({ score, lines }) => score * lines.length,
    );
  // An edit or a newer read replaces the lines that it touches with other objects.
  const isCurrent = ({ lines }: ExcerptBlock): boolean => {
    const missing = new Set(lines);
    for (const excerpt of all) for (const line of excerpt.lines) missing.delete(line);
    return missing.size === 0;
  };

  const fresh = planWith([], room.tokens);
  const stale = earlier.findIndex((block) => !isCurrent(block));
  for (let count = stale < 0 ? earlier.length : stale; count > 0; count--) {
    const blocks = earlier.slice(0, count);
    const left = room.withOldTokens - sizer.sizeOf(blocks.map((block) => block.part));
    const plan = left >= 0 ? planWith(blocks, left) : undefined;
    if (plan && worth(plan) >= worth(fresh) * NEARLY) return plan;
  }
  return fresh;
}
