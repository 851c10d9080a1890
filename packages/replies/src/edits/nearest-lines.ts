// Finds the lines of a file that a failed edit was most likely aimed at.

const CONTEXT_LINES = 4;

function wordsOf(text: string): Set<string> {
  return new Set(text.match(/[\p{L}\p{N}_]+/gu));
}

/** Undefined when the file shares no word with the text. */
export function nearestLines(
  file: string,
  sought: string,
): { firstLine: number; text: string } | undefined {
  const lines = file.split(/\r?\n/);
  const wanted = wordsOf(sought);
  const shared = lines.map((line) => wordsOf(line).intersection(wanted));
  const uses = new Map<string, number>();
  for (const words of shared) for (const word of words) uses.set(word, (uses.get(word) ?? 0) + 1);
  // A word tells more about the place the longer it is, and the fewer lines have it.
  const scores = shared.map((words) =>
    words.values().reduce((sum, word) => sum + word.length / (uses.get(word) ?? 1), 0),
  );
  const span = sought.trim().split("\n").length;
  let best = { score: 0, end: 0 };
  let score = 0;
  for (const [at, gained] of scores.entries()) {
    score += gained - (scores[at - span] ?? 0);
    if (score > best.score) best = { score, end: at + 1 };
  }
  if (best.score === 0) return undefined;
  const from = Math.max(0, best.end - span - CONTEXT_LINES);
  return { firstLine: from + 1, text: lines.slice(from, best.end + CONTEXT_LINES).join("\n") };
}
