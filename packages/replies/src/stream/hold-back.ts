// Lets text through as it streams, and holds back only what may be a call.
import { trackQuoting } from "../syntax/quoting.ts";
import { isOpen, nextStart, partialMarkerAt, readRun } from "../syntax/scan.ts";

/** Held text is read again only once it has grown by this much, which keeps the time linear. */
const GROWTH = 1.2;
const ALWAYS_READ_CHARS = 256;

/** Gives a function that takes the next text, and returns what can be shown now. */
export function holdBackCalls(): (delta: string) => string {
  const quoting = trackQuoting();
  let held = "";
  let readAtChars = 0;
  return (delta) => {
    held += delta;
    if (held.length < readAtChars) return "";
    const limit = partialMarkerAt(held);
    let start = nextStart(held, 0, quoting, limit);
    let shown = limit;
    while (start !== undefined) {
      const run = readRun(held, start);
      if (isOpen(held, run)) break;
      const end = Math.max(run.end, start + 1);
      quoting.push(run.calls.length > 0 ? "\n" : held.slice(start, end));
      shown = Math.max(limit, end);
      start = nextStart(held, end, quoting, shown);
    }
    const text = held.slice(0, start ?? shown);
    held = held.slice(text.length);
    readAtChars = held.length > ALWAYS_READ_CHARS ? held.length * GROWTH : 0;
    return text;
  };
}
