// Measures what a router adds to a request, the same way for each router.
import { median, sample } from "../benchmark.ts";

const WARM_UP_PAIRS = 500;
const PAIRS = 1000;

export const PROMPT = "Explain what this function does, and suggest a better name for it. ".repeat(
  30,
);

/** The two take turns, so that a busy machine slows both alike. */
export async function addedMs(
  direct: () => Promise<void>,
  routed: () => Promise<void>,
): Promise<number> {
  const times = await sample(2 * (WARM_UP_PAIRS + PAIRS), (run) => (run % 2 ? routed() : direct()));
  const of = (side: number): number[] =>
    times.filter((_, run) => run >= 2 * WARM_UP_PAIRS && run % 2 === side);
  return median(of(1)) - median(of(0));
}
