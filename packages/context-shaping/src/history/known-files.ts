// The latest text of recent files, as far as the conversation shows it: reads and writes, with
// later edits applied. It says nothing that the session does not; file-check.ts takes out what is stale.
import {
  type FileRead,
  fuzzyForm,
  type Replacement,
  replacementsOf,
  withLf,
  writtenText,
} from "@pi-thrift/extension-kit/pi/tools";
import { fileReadOf, type ToolAction } from "./actions.ts";
import type { Part } from "./part.ts";

export interface FileLine {
  text: string;
  /** Shared by all the lines that one call showed. */
  source: LineSource;
}

export interface LineSource {
  turn: number;
  result: Part;
  /** Whether the text is in the call's arguments, rather than in its result. */
  written: boolean;
  lineCount: number;
}

/** Consecutive lines. An edit to text that was never read has no known place. */
export interface Passage {
  lines: FileLine[];
  firstLine: number | undefined;
}

export interface KnownFile {
  passages: Passage[];
  /** The latest turns that read it and learned nothing new. */
  rereadAt: number[];
}

/** Least recently touched first. */
export type KnownFiles = ReadonlyMap<string, KnownFile>;

const MAX_FILES = 24;
const MAX_PASSAGES = 40;
const MAX_LINES = 5000;
/** A shorter line, such as a closing brace, could be anywhere. */
const DISTINCT_CHARS = 16;

type Origin = Pick<LineSource, "turn" | "result">;

function linesOf(texts: string[], origin: Origin, written: boolean): FileLine[] {
  const source = { ...origin, written, lineCount: texts.length };
  return texts.map((text) => ({ text, source }));
}

/** Splits a passage around the lines to be forgotten. */
function without(passage: Passage, gone: (line: FileLine, at: number) => boolean): Passage[] {
  const kept: Passage[] = [];
  let run: Passage | undefined;
  passage.lines.forEach((line, at) => {
    if (gone(line, at)) run = undefined;
    else if (run) run.lines.push(line);
    else {
      run = { lines: [line], firstLine: passage.firstLine && passage.firstLine + at };
      kept.push(run);
    }
  });
  return kept;
}

/** In the file's order, with those that meet made one. */
function joined(passages: Passage[]): Passage[] {
  const merged: Passage[] = [];
  for (const passage of passages.toSorted((a, b) => (a.firstLine ?? 0) - (b.firstLine ?? 0))) {
    const last = merged.at(-1);
    const meets = last?.firstLine && last.firstLine + last.lines.length === passage.firstLine;
    if (meets) merged.splice(-1, 1, { ...last, lines: last.lines.concat(passage.lines) });
    else merged.push(passage);
  }
  return merged;
}

function afterRead(file: KnownFile, read: FileRead, origin: Origin): KnownFile {
  const { firstLine, toEnd } = read;
  const lines = read.lines.map(withLf);
  const end = toEnd ? Number.POSITIVE_INFINITY : firstLine + lines.length;
  const texts = new Set(lines);
  let repeated = 0;
  const others = file.passages.flatMap((passage) => {
    const start = passage.firstLine;
    if (start === undefined) {
      const shown = passage.lines.every(({ text }) => texts.has(text));
      return shown || (firstLine === 1 && toEnd) ? [] : [passage];
    }
    return without(passage, ({ text, source }, at) => {
      const replaced = start + at >= firstLine && start + at < end;
      if (replaced && !source.written && text === lines[start + at - firstLine]) repeated++;
      return replaced;
    });
  });
  return {
    passages: joined([...others, { lines: linesOf(lines, origin, false), firstLine }]),
    rereadAt: repeated === lines.length ? [...file.rereadAt.slice(-3), origin.turn] : file.rereadAt,
  };
}

/**
 * An edit's old text that is not found whole may still run off a passage's end, or be in it as it
 * was before a formatter ran. A few lines in common are only similar code.
 */
function withoutRemains(passage: Passage, oldLines: string[]): Passage[] {
  const { lines } = passage;
  const old = new Set(oldLines);
  const isDistinct = (text: string): boolean => text.trim().length >= DISTINCT_CHARS;
  const distinct = new Set(oldLines.filter(isDistinct));
  const shared = distinct.intersection(new Set(lines.map(({ text }) => text)));
  if (shared.size === 0) return [passage];
  if (shared.size * 2 >= distinct.size) return without(passage, ({ text }) => distinct.has(text));
  const first = lines.findIndex(({ text }) => !old.has(text));
  const last = lines.findLastIndex(({ text }) => !old.has(text));
  const runsOff = (end: FileLine[]): boolean =>
    oldLines.join("\n").includes(end.map(({ text }) => text).join("\n"));
  const [head, tail] = [runsOff(lines.slice(0, first)), runsOff(lines.slice(last + 1))];
  return without(passage, (_line, at) => (head && at < first) || (tail && at > last));
}

function textOf({ lines }: Passage): string {
  return lines.map((line) => line.text).join("\n");
}

/** For an edit whose old text is not known exactly: forgets what it may have replaced. */
function afterUnplacedEdit(passages: Passage[], edit: Replacement, origin: Origin): Passage[] {
  const oldLines = edit.oldText.split("\n");
  const sought = fuzzyForm(edit.oldText);
  const kept = passages.flatMap((passage) => {
    const text = fuzzyForm(textOf(passage));
    const found = text.indexOf(sought);
    if (found < 0) return withoutRemains(passage, oldLines);
    const from = text.slice(0, found).split("\n").length - 1;
    return without(passage, (_line, at) => at >= from && at < from + oldLines.length);
  });
  return [
    ...kept,
    { lines: linesOf(edit.newText.split("\n"), origin, true), firstLine: undefined },
  ];
}

function afterEdit(passages: Passage[], edit: Replacement, origin: Origin): Passage[] {
  const oldLines = edit.oldText.split("\n");
  for (const passage of passages) {
    const text = textOf(passage);
    const at = text.indexOf(edit.oldText);
    if (at < 0) continue;
    const before = text.slice(0, at).split("\n");
    const [after = ""] = text.slice(at + edit.oldText.length).split("\n", 1);
    const added = linesOf(`${before.pop()}${edit.newText}${after}`.split("\n"), origin, true);
    const { lines, firstLine: start = Number.POSITIVE_INFINITY } = passage;
    const edited = lines
      .slice(0, before.length)
      .concat(added, lines.slice(before.length + oldLines.length));
    return passages.map((other) => {
      if (other === passage) return { ...passage, lines: edited };
      if (other.firstLine === undefined || other.firstLine < start) return other;
      return { ...other, firstLine: other.firstLine + added.length - oldLines.length };
    });
  }
  return afterUnplacedEdit(passages, edit, origin);
}

/** Pi matches all of a call's edits against the original, so none may match another's new text. */
function afterEdits(passages: Passage[], edits: Replacement[], origin: Origin): Passage[] {
  const original = passages.map(textOf).join("\0");
  return edits
    .map(({ oldText, newText }) => ({ oldText: withLf(oldText), newText: withLf(newText) }))
    .map((edit) => ({ edit, at: original.indexOf(edit.oldText) }))
    .sort((a, b) => b.at - a.at)
    .reduce(
      (now, { edit, at }) => (at < 0 ? afterUnplacedEdit : afterEdit)(now, edit, origin),
      passages,
    );
}

function afterAction(file: KnownFile, action: ToolAction, origin: Origin): KnownFile {
  const { call } = action;
  if (call.name === "read") {
    const read = fileReadOf(action);
    return read ? afterRead(file, read, origin) : file;
  }
  const written = writtenText(call);
  if (written !== undefined) {
    const lines = linesOf(withLf(written).split("\n", MAX_LINES), origin, true);
    return { ...file, passages: [{ lines, firstLine: 1 }] };
  }
  const edits = replacementsOf(call.arguments);
  // After a change in a form that we cannot apply, nothing is known.
  const known = edits.length > 0 ? file.passages : [];
  return { ...file, passages: afterEdits(known, edits, origin) };
}

export function afterTurn(files: KnownFiles, actions: ToolAction[], turn: number): KnownFiles {
  let next: Map<string, KnownFile> | undefined;
  for (const action of actions) {
    if (action.path === undefined || action.failed) continue;
    next ??= new Map(files);
    const file = afterAction(next.get(action.path) ?? { passages: [], rereadAt: [] }, action, {
      turn,
      result: action.result,
    });
    next.delete(action.path);
    next.set(action.path, { ...file, passages: file.passages.slice(-MAX_PASSAGES) });
    const [oldest] = next.keys();
    if (next.size > MAX_FILES && oldest !== undefined) next.delete(oldest);
  }
  return next ?? files;
}
