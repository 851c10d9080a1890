// Counts o200k tokens a line at a time. Lines recur across reads, edits and requests, so they
// cache well, and a bounded piece keeps BPE from going quadratic on a megabyte with no spaces.

/** Past `enough`, the rest is extrapolated: the caller only needs to know that it is too much. */
export type Count = (text: string, enough?: number) => number;

const PIECE = /[^\n]{1,1000}\n{0,32}|\n{1,32}/gu;
const GENERATION_CHARS = 4_000_000;
const CHARS_PER_ENTRY = 32;

/** Lines with the blank lines that follow them, and long lines in parts. They join to `text`. */
export function pieces(text: string): string[] {
  return text.match(PIECE) ?? [];
}

/** Takes a quarter of a second and tens of megabytes, so call it only when a count is needed. */
export async function loadCounter(): Promise<Count> {
  const { countTokens } = await import("gpt-tokenizer/encoding/o200k_base");
  // "<|endoftext|>" in a file is only text.
  const asText = { disallowedSpecial: new Set<string>() };
  let young = new Map<string, number>();
  let old = new Map<string, number>();
  let youngChars = 0;

  function countPiece(piece: string): number {
    let tokens = young.get(piece);
    if (tokens !== undefined) return tokens;
    tokens = old.get(piece) ?? countTokens(piece, asText);
    youngChars += piece.length + CHARS_PER_ENTRY;
    if (youngChars > GENERATION_CHARS) [old, young, youngChars] = [young, new Map(), 0];
    young.set(piece, tokens);
    return tokens;
  }

  return (text, enough = Number.POSITIVE_INFINITY) => {
    let tokens = 0;
    PIECE.lastIndex = 0;
    for (let found = PIECE.exec(text); found; found = PIECE.exec(text)) {
      tokens += countPiece(found[0]);
      if (tokens > enough) return Math.ceil((tokens * text.length) / PIECE.lastIndex);
    }
    return tokens;
  };
}
