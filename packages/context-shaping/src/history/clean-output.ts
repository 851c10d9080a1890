// A command's output without what only a terminal needs: escape codes, and the frames of a
// progress bar before its last.
import { stripVTControlCharacters } from "node:util";

const ESCAPE = "\u001B";
/** Programs also start a line over by moving to its first column. */
const FIRST_COLUMN = new RegExp(`${ESCAPE}\\[[01]?G`, "g");
const BAR = /[█-▏░-▓━─■#=]{3}|\[[ #=>.-]{8}/;
const PROGRESS = /\d ?%|\d ?\/ ?\d|\d ?[kMG]i?B|[⠀-⣿]/;
const PERCENT = /(\d{1,3}(?:\.\d{1,3})?) ?%/;
const MAX_FRAME_CHARS = 400;

function withoutNumbers(frame: string): string {
  return frame.replace(/[\d.|/\\\s-]+/g, "");
}

/** A carriage return may also be an old file's line end, so only what looks like a frame goes. */
function lastFrames(line: string): string {
  const frames = line.split("\r");
  const last = frames.findLastIndex((frame) => frame.trim() !== "");
  const isFrame = (frame: string, next = ""): boolean =>
    frame.trim() === "" ||
    PROGRESS.test(frame) ||
    BAR.test(frame) ||
    (/\p{L}/u.test(frame) && withoutNumbers(frame) === withoutNumbers(next));
  return frames.filter((frame, at) => at >= last || !isFrame(frame, frames[at + 1])).join("\r");
}

/** A bar that is printed on a new line each time has the same label, and only rises. */
function isOvertaken(line: string, next: string): boolean {
  if (line.length > MAX_FRAME_CHARS || !(BAR.test(line) || BAR.test(next))) return false;
  const [before, after] = [PERCENT.exec(line), PERCENT.exec(next)];
  if (!before || !after || Number(before[1]) > Number(after[1])) return false;
  const label = (text: string, end: number): string =>
    text.slice(0, end).replace(/[^\p{L}\p{N}]+/gu, "");
  return label(line, before.index) === label(next, after.index);
}

export function cleanOutput(text: string): string {
  const plain = text.includes(ESCAPE)
    ? stripVTControlCharacters(text.replace(FIRST_COLUMN, "\r"))
    : text;
  if (!/\r(?!\n)|%/.test(plain)) return plain;
  return plain
    .split("\n")
    .map((line) => (line.includes("\r") ? lastFrames(line) : line))
    .filter((line, at, lines) => !isOvertaken(line, lines[at + 1] ?? ""))
    .join("\n");
}
