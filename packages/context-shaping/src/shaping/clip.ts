// Shortens text to a number of tokens, at line ends where it has them.
import { type Count, pieces } from "../counting/counter.ts";

/** No token is longer, so text beyond this many characters a token need not be looked at. */
const MAX_TOKEN_CHARS = 128;

/** The first of `units` that fit. */
export function take(units: Iterable<string>, tokens: number, count: Count): string[] {
  const taken: string[] = [];
  let left = tokens;
  for (const unit of units) {
    left -= count(unit);
    if (left < 0) break;
    taken.push(unit);
  }
  return taken;
}

/** For when not even one line fits. */
function fragments(line = ""): string[] {
  return line.match(/.{1,16}/gsu) ?? [];
}

export function head(text: string, tokens: number, count: Count): string {
  const lines = pieces(text.slice(0, Math.max(0, tokens) * MAX_TOKEN_CHARS));
  const taken = take(lines, tokens, count);
  return (taken.length > 0 ? taken : take(fragments(lines[0]), tokens, count)).join("");
}

export function tail(text: string, tokens: number, count: Count): string {
  const lines = pieces(text.slice(Math.max(0, text.length - tokens * MAX_TOKEN_CHARS))).reverse();
  const taken = take(lines, tokens, count);
  const units = taken.length > 0 ? taken : take(fragments(lines[0]).reverse(), tokens, count);
  return units.reverse().join("");
}

const MARK = "\n[…]";

/** The text, or its beginning with a mark that there was more. */
export function abridge(text: string, tokens: number, count: Count): string {
  if (count(text, tokens) <= tokens) return text;
  return head(text, tokens - count(MARK), count).trimEnd() + MARK;
}

/** The largest cap under which the sizes add up to at most `total`. Small ones are left whole. */
export function fairCap(sizes: number[], total: number): number {
  let left = total;
  for (const [at, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (sizes.length - at));
    if (size > share) return share;
    left -= size;
  }
  return Number.POSITIVE_INFINITY;
}
