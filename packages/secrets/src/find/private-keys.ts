// Finds the bodies of private keys, whole or in part, as a file, JSON, a diff or grep shows them.
import type { Span } from "./span.ts";
import { isRandom } from "./values.ts";

export const PRIVATE_KEY = "private key";

const BASE64_LINE = /(?<![A-Za-z\d+/])[A-Za-z\d+/]{20,}={0,2}/g;
const BREAK = String.raw`(?:\r?\n|(?:\\r)?\\n| )`;
const ONLY_BREAK = new RegExp(String.raw`^${BREAK}[ \t-]*$`);
/** A line's end, then perhaps grep's file name and line number. */
const NEXT_LINE = /^(?:["',+ ]{0,4}(?:\r?\n|(?:\\r)?\\n)[^\n]{0,160}| )$/;
const LINE_START = String.raw`${BREAK}(?:\S{0,160}(?:\d[:-]|:)| *\d+\t)?[ \t+-]{0,16}`;
const SHORT_LAST_LINE = new RegExp(
  String.raw`^(${LINE_START})[A-Za-z\d+/]{1,19}={0,2}(?=${LINE_START}-----END|\r?\n\r?\n|\n?$)`,
);
const CUT_FIRST_LINE = /^[A-Za-z\d+/]{1,19}\r?\n$/;
const BEGIN = /-----BEGIN ([A-Z\d ]{1,40})-----(?![\s\S]*-----END)/;
const END = /^[^\n]{0,40}(?:\n[^\n]{0,160}){0,2}?-----END ([A-Z\d ]{1,40})-----/;
/** PEM's width and OpenSSH's, and each after a diff's plus sign. */
const WIDTHS = new Set([64, 65, 70, 71]);

function isFullLine(text: string, { start, end }: Span): boolean {
  return (
    WIDTHS.has(end - start) &&
    /(?:^|\n[ \t-]*|\\n|\d\t|[:-]\d+[:-] ?|\.\w+:)$/.test(
      text.slice(Math.max(0, start - 24), start),
    ) &&
    /^(?:$|[\r\n]|\\[rn])/.test(text.slice(end, end + 2)) &&
    // A lower bar than usual, because a short key's one line starts with a fixed header.
    isRandom(text.slice(start, end), 6)
  );
}

function blocksOf(text: string): Span[][] {
  const blocks: Span[][] = [];
  for (const { 0: run, index } of text.matchAll(BASE64_LINE)) {
    if (!/[a-z]/.test(run) || !/[A-Z]/.test(run)) continue;
    const end = index + run.length;
    // A path in grep's prefix is made of the same characters.
    if (/[^\s\\"'`…[-]/.test(text[end] ?? "") && !text.startsWith("...", end)) continue;
    const line = { start: text[index - 1] === "\\" ? index + 1 : index, end, kind: PRIVATE_KEY };
    const block = blocks.at(-1);
    const last = block?.at(-1);
    const follows = last && last.end - last.start >= 40 && line.start - last.end < 200;
    const gap = follows ? text.slice(last.end, line.start) : "";
    if (NEXT_LINE.test(gap) && !gap.includes("-----")) block?.push(line);
    else blocks.push([line]);
  }
  return blocks;
}

/** Lines that follow one another make one span, which does not show the key's size. */
export function findPrivateKeys(text: string): Span[] {
  const spans: Span[] = [];
  for (const lines of blocksOf(text)) {
    const [first] = lines;
    const last = lines.at(-1);
    if (!first || !last) continue;
    const after = text.slice(last.end, last.end + 400);
    const label =
      BEGIN.exec(text.slice(Math.max(0, first.start - 200), first.start))?.[1] ??
      END.exec(after)?.[1];
    const isKey = label
      ? label.includes("PRIVATE") &&
        lines.some(({ start, end }) => end - start >= 40 || isRandom(text.slice(start, end)))
      : lines.some((line) => isFullLine(text, line));
    if (!isKey) continue;
    if (first.start < 24 && CUT_FIRST_LINE.test(text.slice(0, first.start))) first.start = 0;
    const [short, gap = ""] = SHORT_LAST_LINE.exec(after) ?? [];
    if (short) lines.push({ ...last, start: last.end + gap.length, end: last.end + short.length });
    for (const line of lines) {
      const before = line === first ? undefined : spans.at(-1);
      if (before && ONLY_BREAK.test(text.slice(before.end, line.start))) before.end = line.end;
      else spans.push(line);
    }
  }
  return spans;
}
