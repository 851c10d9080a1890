// What a tool call did, as far as its name and arguments tell. Unknown tools are simply "other".
import { isAbsolute, relative } from "node:path";
import type { ToolCall } from "@mariozechner/pi-ai";
import { type FileRead, fileOf, parseRead } from "@pi-thrift/extension-kit/pi/tools";
import type { Part } from "./part.ts";

export interface ToolAction {
  call: ToolCall;
  result: Part;
  failed: boolean;
  /** For a read, a write or an edit: the file, relative to the project where it is inside it. */
  path: string | undefined;
}

export function actionOf(call: ToolCall, result: Part, cwd: string): ToolAction {
  const failed = result.message.role === "toolResult" && result.message.isError;
  const file = fileOf(call, cwd);
  const inside = file && relative(cwd, file);
  const outside = !inside || inside.startsWith("..") || isAbsolute(inside);
  return { call, result, failed, path: outside ? file : inside };
}

const reads = new WeakMap<ToolAction, FileRead | undefined>();

export function fileReadOf(action: ToolAction): FileRead | undefined {
  const { call, result, failed } = action;
  if (failed || result.images > 0) return undefined;
  if (!reads.has(action)) reads.set(action, parseRead(call, result.text));
  return reads.get(action);
}
