// How many of a model's own tokens one o200k token makes, learned from the usage that it reports.
import type { Usage } from "@mariozechner/pi-ai";

/** The least compact tokenizers in use count up to 39% more. */
const CAUTIOUS_RATIO = 1.42;
const MARGIN = 1.01;
const MAX_READINGS = 12;
/** Below this, a chat template's fixed cost swamps the ratio. */
const MIN_COUNTED_TOKENS = 400;
const PLAUSIBLE = { from: 0.7, to: 2.5 };

/** The highest recent reading, and never under 1: a low one may mean that a part went unreported. */
export function ratioOf(readings: readonly number[]): number {
  return readings.length > 0 ? Math.max(1, ...readings) * MARGIN : CAUTIOUS_RATIO;
}

/** Pi reports cached tokens apart from the rest of the input. */
export function inputTokensOf(usage: Usage): number {
  return usage.input + usage.cacheRead + usage.cacheWrite;
}

/** The readings with one more, unless it is absurd. */
export function withReading(
  readings: readonly number[],
  countedTokens: number,
  realTokens: number,
): number[] {
  const ratio = Math.ceil((realTokens / countedTokens) * 1000) / 1000;
  const sound =
    countedTokens >= MIN_COUNTED_TOKENS && ratio >= PLAUSIBLE.from && ratio <= PLAUSIBLE.to;
  return [...readings, ...(sound ? [ratio] : [])].slice(-MAX_READINGS);
}
