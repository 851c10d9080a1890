// Notices text that has begun to repeat itself without end.

/** Text is checked at multiples of this, so that how a stream was split changes nothing. */
const STEP_CHARS = 2048;
/** A short phrase shows sooner than a paragraph does. */
const WINDOW_CHARS = [4096, 16_384];
/** A reply that also ran out of tokens needs less proof. */
const CUT_WINDOW_CHARS = [512, 2048, 8192];
const LEAST_REPEATS = 4;
const PROBE_CHARS = 128;

function repeatsUpTo(text: string, end: number, windowChars: number): boolean {
  if (end < windowChars) return false;
  const window = text.slice(end - windowChars, end);
  const longest = windowChars / LEAST_REPEATS;
  // The window's start comes again after one period. A long probe makes a false match unlikely.
  const period = window.indexOf(window.slice(0, Math.max(PROBE_CHARS, longest)), 1);
  return period > 0 && period <= longest && window.startsWith(window.slice(period));
}

/** Whether `text` repeats at any checkpoint past its first `checkedChars`. */
export function isRepeating(text: string, isArguments: boolean, checkedChars = 0): boolean {
  // A file that a call writes may rightly repeat itself for a while.
  const windows = isArguments ? WINDOW_CHARS.slice(-1) : WINDOW_CHARS;
  const first = (Math.floor(checkedChars / STEP_CHARS) + 1) * STEP_CHARS;
  for (let end = first; end <= text.length; end += STEP_CHARS) {
    if (windows.some((chars) => repeatsUpTo(text, end, chars))) return true;
  }
  return false;
}

/** The end of a growing text that later checks need, with its checkpoints where they were. */
export function stillNeeded(text: string): string {
  const spare = text.length - 2 * Math.max(...WINDOW_CHARS);
  return spare > STEP_CHARS ? text.slice(spare - (spare % STEP_CHARS)) : text;
}

export function endsRepeating(text: string): boolean {
  return CUT_WINDOW_CHARS.some((chars) => repeatsUpTo(text, text.length, chars));
}
