// Sizes text with no tokenizer. Three bytes a token errs on the safe side for code and prose.

const BYTES_PER_TOKEN = 3;
const CUT = "\n[cut to fit]";

export function sizeOf(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

/** Pieces that join to the text again. Each ends at a line if it can, and never inside a character. */
export function splitBytes(text: string, maxBytes: number): string[] {
  const room = new Uint8Array(Math.max(4, Math.floor(maxBytes)));
  const encoder = new TextEncoder();
  const pieces: string[] = [];
  for (let start = 0; start < text.length; ) {
    const { read } = encoder.encodeInto(text.slice(start, start + room.length + 1), room);
    const fits = text.slice(start, start + read);
    const line = fits.lastIndexOf("\n") + 1;
    const piece = start + read < text.length && line > read / 2 ? fits.slice(0, line) : fits;
    pieces.push(piece);
    start += piece.length;
  }
  return pieces;
}

export function splitText(text: string, tokens: number): string[] {
  return splitBytes(text, tokens * BYTES_PER_TOKEN);
}

/** The start of the text, marked if anything is missing. Empty when there is no room at all. */
export function clip(text: string, tokens: number): string {
  if (sizeOf(text) <= tokens) return text;
  const room = tokens - sizeOf(CUT);
  return room < 10 ? "" : `${splitText(text.slice(0, tokens * BYTES_PER_TOKEN), room)[0]}${CUT}`;
}
