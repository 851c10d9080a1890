// Real tokenizers, loaded on first use.

/** "dense" counts 35% more than o200k, as the least compact vocabularies do. */
export type Tokenizer = "o200k" | "llama3" | "dense";

// BPE is quadratic in a run with no spaces, so long runs are counted in pieces.
const LONG_RUN = /(?<=\S{2000})/y;

function pieces(text: string): string[] {
  const found: string[] = [];
  let start = 0;
  for (let end = 2000; end < text.length; end += 2000) {
    LONG_RUN.lastIndex = end;
    if (!LONG_RUN.test(text)) continue;
    found.push(text.slice(start, end));
    start = end;
  }
  return [...found, text.slice(start)];
}

export async function countTokens(text: string, tokenizer: Tokenizer = "o200k"): Promise<number> {
  const sum = (count: (piece: string) => number): number =>
    pieces(text).reduce((total, piece) => total + count(piece), 0);
  if (tokenizer === "llama3") {
    const { default: llama } = await import("llama3-tokenizer-js");
    return sum((piece) => llama.encode(piece, { bos: false, eos: false }).length);
  }
  const o200k = await import("gpt-tokenizer/encoding/o200k_base");
  const count = sum((piece) => o200k.countTokens(piece, { disallowedSpecial: new Set() }));
  return tokenizer === "dense" ? Math.ceil(count * 1.35) : count;
}
