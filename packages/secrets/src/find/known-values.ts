// Finds values that are known to be secret, and the pieces that clipping leaves of them, in one
// pass however many there are: every few characters of each are indexed.
import type { Secret, Span } from "./span.ts";
import { hasLetterAndDigit, isRandom } from "./values.ts";

const GRAM = 6;
const FILTER_BITS = 18;
const MAX_PER_GRAM = 8;
/** A shorter value is masked only as a whole word. */
const LONG_VALUE = 12;
/** A piece this long is masked wherever it is; a shorter one only at a cut. */
const LONG_PIECE = 16;
const SKIP_AFTER = 64;
const CUT_AFTER = /^(?:$|[\r\n…]|\.\.\.| ?\[)/;
const CUT_BEFORE = /(?:^|[\n…]|\.\.\.|…\]) ?$/;
/** What every key of an issuer starts with says nothing about this one. */
const ISSUER_PREFIX = /^(?:[a-z]{2,8}\d{0,2}[-_]|v\d-){1,3}$/;

export interface KnownValues {
  /** Changes whenever a value is added. */
  size(): number;
  add(value: string, kind: string): void;
  find(text: string): Span[];
}

/** Five bits of each of the last six characters. */
function roll(gram: number, code: number): number {
  return ((gram << 5) ^ code) & 0x3fffffff;
}

function slotOf(gram: number): number {
  return Math.imul(gram, 0x9e3779b1) >>> (32 - FILTER_BITS);
}

function isWholeWord(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 3), start);
  const startsWord = /(?:^|[^a-z\d]|\\[nrt]|%\w\w|-p)$/i.test(before);
  return startsWord && !/[a-z\d]/i.test(text[end] ?? "");
}

function isSecret(text: string, start: number, end: number, value: string): boolean {
  const piece = text.slice(start, end);
  if (piece === value) {
    return value.length >= LONG_VALUE || isRandom(value) || isWholeWord(text, start, end);
  }
  if (piece.length < GRAM || ISSUER_PREFIX.test(piece)) return false;
  if (piece.length >= LONG_VALUE && isRandom(piece)) return true;
  const cut =
    (value.startsWith(piece) && CUT_AFTER.test(text.slice(end, end + 3))) ||
    (value.endsWith(piece) && CUT_BEFORE.test(text.slice(Math.max(0, start - 4), start)));
  if (piece.length >= LONG_PIECE) return cut || hasLetterAndDigit(piece);
  return cut && (hasLetterAndDigit(piece) || isRandom(value));
}

export function createKnownValues(): KnownValues {
  const values = new Set<string>();
  const short: Secret[] = [];
  const grams = new Map<number, { known: Secret; offset: number }[]>();
  const filter = new Uint8Array(2 ** FILTER_BITS);

  function findShort(text: string): Span[] {
    const spans: Span[] = [];
    for (const { value, kind } of short) {
      for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + 1)) {
        const end = start + value.length;
        if (isWholeWord(text, start, end)) spans.push({ start, end, kind });
      }
    }
    return spans;
  }

  return {
    size: () => values.size,
    add(value, kind) {
      if (values.has(value)) return;
      values.add(value);
      const known = { value, kind };
      if (value.length < GRAM) short.push(known);
      let indexed = false;
      for (let offset = 0, gram = 0; offset < value.length; offset++) {
        gram = roll(gram, value.charCodeAt(offset));
        if (offset < GRAM - 1) continue;
        const places = grams.get(gram) ?? [];
        if (places.length >= MAX_PER_GRAM && (indexed || offset < value.length - 1)) continue;
        places.push({ known, offset });
        grams.set(gram, places);
        filter[slotOf(gram)] = 1;
        indexed = true;
      }
    },
    find(text) {
      const spans = findShort(text);
      const tried = new Map<Secret, { origin: number; end: number }>();
      for (let at = 0, gram = 0, from = GRAM - 1; at < text.length; at++) {
        gram = roll(gram, text.charCodeAt(at));
        if (!filter[slotOf(gram)] || at < from) continue;
        for (const { known, offset } of grams.get(gram) ?? []) {
          const { value, kind } = known;
          const origin = at - offset;
          const last = tried.get(known);
          if (last?.origin === origin && at < last.end) continue;
          let [start, end] = [at + 1, at + 1];
          while (start > origin && text[start - 1] === value[start - 1 - origin]) start--;
          while (end < text.length && text[end] === value[end - origin]) end++;
          tried.set(known, { origin, end });
          if (!isSecret(text, start, end, value)) continue;
          spans.push({ start, end, kind });
          if (end - start >= SKIP_AFTER) from = Math.max(from, end - GRAM);
        }
      }
      return spans;
    },
  };
}
