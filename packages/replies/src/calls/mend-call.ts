// Makes one call fit the request's tools, or gives it an error that shows the right form.
import { isDeepStrictEqual } from "node:util";
import type { Tool, ToolCall } from "@mariozechner/pi-ai";
import { mendArguments } from "./arguments.ts";
import { toolNamed } from "./names.ts";
import { formOf, type Schema } from "./schema.ts";

export interface Draft {
  /** As Pi read it. For a call that was written as text, only its name. */
  call: ToolCall;
  arguments: unknown;
  /** Whether we, and not the service, read its arguments out of what the model wrote. */
  reread: boolean;
  /** Why it must not run. */
  problem?: string;
}

export function toolFor({ name, id }: ToolCall, tools: Tool[]): Tool | undefined {
  // Kimi's ids hold the name, and some gateways pass on only those.
  const given = String(name ?? "").trim() || String(id ?? "");
  const found = toolNamed(
    given,
    tools.map((tool) => tool.name),
  );
  return tools.find((tool) => tool.name === found);
}

function refused(call: ToolCall, tool: Tool, problem: string): ToolCall {
  const argumentsError = `The call was not run: ${problem}. Call "${tool.name}" as a tool, with arguments of this form: ${formOf(tool.parameters as Schema)}`;
  return { ...call, name: tool.name, arguments: {}, argumentsError };
}

function isEarlierEdit({ name, arguments: given }: ToolCall): boolean {
  return name === "edit" && typeof given.oldText === "string" && typeof given.newText === "string";
}

/** Returns `draft.call` itself if nothing is wrong with it. */
export function mendCall(draft: Draft, tools: Tool[]): ToolCall {
  const { call } = draft;
  const tool = toolFor(call, tools);
  if (!tool) {
    // Pi answers that there is no such tool. Services refuse a history with a name that is not valid.
    const name = String(call.name ?? "").replace(/[^\w.-]/g, "_") || "unnamed";
    return name === call.name ? call : { ...call, name: name.slice(0, 64) };
  }
  if (draft.problem) return refused(call, tool, draft.problem);
  // Masking has refused it, and says why.
  if (call.argumentsError && !draft.reread) return { ...call, name: tool.name };
  const mended = mendArguments(draft.arguments, tool.parameters as Schema);
  if (!mended) return refused(call, tool, "its arguments could not be read as one JSON object");
  const { fields, problems, unknown, renamed } = mended;
  if (problems[0]) return refused(call, tool, problems[0]);
  // Another agent's `cwd` or `append` would be ignored, and the call would do something else.
  const foreign = renamed || tool.name !== call.name;
  const [stray] = foreign || draft.reread ? unknown : [];
  if (stray !== undefined)
    return refused(call, tool, `"${tool.name}" has no ${JSON.stringify(stray.slice(0, 64))}`);
  // Pi's edit tool still takes its earlier form.
  const sound = isDeepStrictEqual(fields, call.arguments) || isEarlierEdit(call);
  if (sound && !foreign && !draft.reread) return call;
  const { argumentsError: _error, ...rest } = call;
  return { ...rest, name: tool.name, arguments: fields as ToolCall["arguments"] };
}
