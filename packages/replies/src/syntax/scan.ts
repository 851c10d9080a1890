// Finds the calls that a text holds outside quotation, in any family's syntax, in one pass.
import { deepseek, dsml } from "./deepseek.ts";
import { type Family, MAX_TAG_CHARS, matchAt, skipSpace, type WrittenCall } from "./family.ts";
import { gemma } from "./gemma.ts";
import { glm } from "./glm.ts";
import { harmony } from "./harmony.ts";
import { jsonCall } from "./json-call.ts";
import { kimi } from "./kimi.ts";
import { llama } from "./llama.ts";
import { minimax } from "./minimax.ts";
import { mistral } from "./mistral.ts";
import { type Quoting, trackQuoting } from "./quoting.ts";
import { qwen } from "./qwen.ts";
import { stripped } from "./stripped.ts";

const FAMILIES: Family[] = [
  qwen,
  glm,
  kimi,
  minimax,
  dsml,
  deepseek,
  harmony,
  mistral,
  gemma,
  llama,
  jsonCall,
  stripped,
];
const MARKERS = [...new Set(FAMILIES.flatMap(({ markers }) => markers))];
const LONGEST_MARKER = Math.max(...MARKERS.map(({ length }) => length));
/** A bracket, or a word with a brace after it, counts only at the start of a line or a sentence. */
const START = new RegExp(
  `${MARKERS.map((each) => each.replace(/[|.[\]{]/g, "\\$&")).join("|")}|(?<bare>[{[]|^[\\w.:-]{1,80}(?=(?:\\[ARGS\\]|<\\|tool_call_argument_begin\\|>|(?<=\\d) )?\\{))`,
  "gm",
);
/** What may yet become the head of a call that has no marker. */
const BARE_START = /^(?:\[[\w.]*(?:\(\s*\w* ?)?|(?:\[\s*)?(?:\{\s*(?:["']?\w*["']? ?)?)?)$/;
const JSON_NAME = /(?:name|tool)["']\s*:\s*["']([\w.:-]+)["']\s*,\s*["'](?:arg|param|input)/;
/** Prose after a marker shows that it was only mentioned. */
const PROSE = /^[^<[]*\w[,.]? \w|[\w>\]] \w+ \w/;

/** Calls that follow each other with nothing but their wrappers between. */
export interface Run {
  start: number;
  end: number;
  /** Each with its own text. */
  calls: (WrittenCall & { source: string })[];
  /** Whether it began with a family's marker, so that it cannot be plain data. */
  marked: boolean;
  /** The tool of a call that the text ended inside. Empty if its name had not come yet. */
  cutOff?: string;
}

function wrapperAt(text: string, at: number): string | undefined {
  for (const { wrapper } of FAMILIES) {
    const found = wrapper && matchAt(wrapper, text, at);
    if (found) return found[0];
  }
  return undefined;
}

export function readRun(text: string, start: number): Run {
  const marked = MARKERS.some((marker) => text.startsWith(marker, start));
  const run: Run = { start, end: start, calls: [], marked };
  while (run.end < text.length) {
    const at = run.end;
    const family = FAMILIES.find(({ head }) => matchAt(head, text, at));
    const head = family && matchAt(family.head, text, at);
    if (!family || !head) {
      const wrapper = wrapperAt(text, at);
      if (!wrapper) break;
      run.end = skipSpace(text, at + wrapper.length);
      continue;
    }
    const reading = family.read(text, at + head[0].length, head[1] ?? "");
    if (reading === "cut-off") {
      const name = head[1] ?? JSON_NAME.exec(text.slice(at, at + MAX_TAG_CHARS))?.[1];
      return { ...run, end: text.length, cutOff: name ?? "" };
    }
    // What was read is passed over whole, which keeps the time linear.
    if (reading.calls.length === 0) return { ...run, calls: [], end: reading.end };
    const source = text.slice(at, reading.end);
    for (const call of reading.calls) run.calls.push({ ...call, source });
    run.end = skipSpace(text, reading.end);
  }
  return run;
}

/** Whether more text could still make a call of this run, or add to it. */
export function isOpen(text: string, { start, end, marked, calls }: Run): boolean {
  if (text.length - end > MAX_TAG_CHARS) return false;
  const rest = text.slice(end);
  if (end === start && !marked) return BARE_START.test(rest);
  return (marked || calls.length > 0 || rest === "") && !PROSE.test(rest);
}

/** The next unquoted place where a call may start. `quoting` is moved up to it, or to `limit`. */
export function nextStart(
  text: string,
  from: number,
  quoting: Quoting,
  limit = text.length,
): number | undefined {
  let at = from;
  for (let found = matchAt(START, text, at); found && found.index < limit; ) {
    quoting.push(text.slice(at, found.index));
    at = found.index;
    const opens = !found.groups?.bare || quoting.atLineStart() || quoting.afterSentence();
    if (opens && !quoting.isQuoted()) return at;
    found = matchAt(START, text, at + 1);
  }
  quoting.push(text.slice(at, limit));
  return undefined;
}

/** Where the end of a text starts to look like a tag that opens a call. Words are never held. */
export function partialMarkerAt(text: string): number {
  for (let at = Math.max(0, text.length - LONGEST_MARKER); at < text.length; at++) {
    if (text[at] !== "<" && text[at] !== "[") continue;
    const rest = text.slice(at);
    if (MARKERS.some((each) => each.length > rest.length && each.startsWith(rest))) return at;
  }
  return text.length;
}

/** One with no call is a marker that opens a line, and that no syntax could read on from. */
export function findRuns(text: string): Run[] {
  if (!matchAt(START, text, 0)) return [];
  const quoting = trackQuoting();
  const runs: Run[] = [];
  for (let at = nextStart(text, 0, quoting); at !== undefined; ) {
    const run = readRun(text, at);
    const end = Math.max(run.end, at + 1);
    const isCall = run.calls.length > 0 || run.cutOff !== undefined;
    if (isCall || (run.marked && quoting.atLineStart())) runs.push(run);
    // Backticks in a call's arguments are not the reply's Markdown.
    quoting.push(isCall ? "\n" : text.slice(at, end));
    at = nextStart(text, end, quoting);
  }
  return runs;
}
