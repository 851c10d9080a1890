// The arguments and the prose of Pi's read, write and edit tools.
import { homedir } from "node:os";
import { resolve } from "node:path";
import { contentText } from "@mariozechner/pi-ai";
import type { ToolResultEvent } from "@mariozechner/pi-coding-agent";
import * as v from "valibot";
import { isPiAtLeast } from "./process.ts";

type Call = { name: string; arguments: Record<string, unknown> };

export interface FileRead {
  lines: string[];
  firstLine: number;
  toEnd: boolean;
}

const KEEPS_LEADING_AT = isPiAtLeast("1.11");
const FILE_TOOLS = new Set(["read", "write", "edit"]);
/** Pi's versions word this note differently. */
const CONTINUATION = /\n\n[[.][^\n]{0,200}\boffset=\d+[^\n]{0,200}$/;
const NO_TEXT = /^\[Line \d+ is [^\n]*\]$/;

const ReadArguments = v.strictObject({
  path: v.string(),
  offset: v.nullish(v.number(), 1),
  limit: v.nullish(v.number()),
});
const Replacement = v.object({ oldText: v.pipe(v.string(), v.nonEmpty()), newText: v.string() });
export type Replacement = v.InferOutput<typeof Replacement>;

export function isShellTool(name: string): boolean {
  return name === "bash" || name === "powershell";
}

/** The absolute path that a read, a write or an edit names. */
export function fileOf(call: Call, cwd: string): string | undefined {
  const path = FILE_TOOLS.has(call.name) && call.arguments?.path;
  if (typeof path !== "string") return undefined;
  const name = KEEPS_LEADING_AT ? path : path.replace(/^@/, "");
  return resolve(cwd, name.replace(/^~(?=\/)/, homedir));
}

/** The lines that a read returned. Undefined if its arguments could select them in another way. */
export function parseRead(call: Call, output: string): FileRead | undefined {
  const parsed = call.name === "read" ? v.safeParse(ReadArguments, call.arguments) : undefined;
  if (!parsed?.success || NO_TEXT.test(output)) return undefined;
  const body = output.replace(CONTINUATION, "");
  const lines = body.split("\n");
  const { offset, limit } = parsed.output;
  const toEnd = body === output && lines.length < (limit ?? Number.POSITIVE_INFINITY);
  return { lines, firstLine: Math.max(1, offset), toEnd };
}

export function writtenText({ name, arguments: { content } }: Call): string | undefined {
  return name === "write" && typeof content === "string" ? content : undefined;
}

/** An edit's replacements, in Pi's present form or its earlier one; empty for any other form. */
export function replacementsOf(input: Call["arguments"]): Replacement[] {
  const edits = input.edits ?? [input];
  return v.is(v.array(Replacement), edits) ? edits : [];
}

/** Edits match whatever the line ends are. A read of some lines can stop at a bare CR. */
export function withLf(text: string): string {
  return text.replace(/\r(?=\n|$)/g, "");
}

/** An edit falls back on a match that overlooks trailing spaces and the style of quotes and dashes. */
export function fuzzyForm(text: string): string {
  const lines = text.normalize("NFKC").split("\n");
  return lines
    .map((line) => line.trimEnd())
    .join("\n")
    .replace(/[\u2018-\u201B]/g, "'")
    .replace(/[\u201C-\u201F]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, "-");
}

/** Only this failure shows that the tool was allowed to read the file. */
export function isMissedEdit({ toolName, isError, content }: ToolResultEvent): boolean {
  return toolName === "edit" && isError && contentText(content).startsWith("Could not find");
}
