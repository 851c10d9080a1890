// What a tool call did, as far as its name and arguments tell. Unknown tools are simply "other".
import { isAbsolute, relative, resolve } from "node:path";
import type { ToolCall } from "@mariozechner/pi-ai";
import * as v from "valibot";
import type { Part } from "./part.ts";

export interface Action {
  call: ToolCall;
  result: Part;
  failed: boolean;
  /** For a read, a write or an edit: the file, relative to the project where it is inside it. */
  path: string | undefined;
}

export interface Reading {
  lines: string[];
  firstLine: number;
  toEnd: boolean;
}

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
const Replacements = v.pipe(v.array(Replacement), v.nonEmpty());

export function actionOf(call: ToolCall, result: Part, cwd: string): Action {
  const named = FILE_TOOLS.has(call.name) ? call.arguments?.path : undefined;
  const failed = result.message.role === "toolResult" && result.message.isError;
  return { call, result, failed, path: typeof named === "string" ? tidy(named, cwd) : undefined };
}

function tidy(path: string, cwd: string): string {
  const absolute = resolve(cwd, path.replace(/^@/, ""));
  const inside = relative(cwd, absolute);
  return inside === "" || inside.startsWith("..") || isAbsolute(inside) ? absolute : inside;
}

/** The lines that a read returned. Undefined if its arguments could select them in another way. */
export function readingOf({ call, result, failed }: Action): Reading | undefined {
  if (call.name !== "read" || failed || result.images > 0) return undefined;
  const parsed = v.safeParse(ReadArguments, call.arguments);
  if (!parsed.success || NO_TEXT.test(result.text)) return undefined;
  const body = result.text.replace(CONTINUATION, "");
  const firstLine = Math.max(1, parsed.output.offset);
  const lines = body.split("\n");
  const stopped =
    body.length < result.text.length ||
    lines.length >= (parsed.output.limit ?? Number.POSITIVE_INFINITY);
  return { lines, firstLine, toEnd: !stopped };
}

/** An edit's replacements, in Pi's present form or its earlier one; empty for any other form. */
export function replacementsOf(input: Record<string, unknown>): Replacement[] {
  const parsed = v.safeParse(Replacements, input.edits ?? [input]);
  return parsed.success ? parsed.output : [];
}
