// Cuts text to a size.
import { cautiousBytes, cautiousTokens } from "@pi-thrift/quota/size/estimate";

const CUT = "\n[cut to fit]";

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

/** The start of the text, marked if anything is missing. Empty when there is no room at all. */
export function clip(text: string, tokens: number): string {
  if (cautiousTokens(text) <= tokens) return text;
  const room = tokens - cautiousTokens(CUT);
  const bytes = cautiousBytes(room);
  return room < 10 ? "" : `${splitBytes(text.slice(0, bytes + 1), bytes)[0]}${CUT}`;
}
