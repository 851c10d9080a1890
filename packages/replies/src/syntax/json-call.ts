// {"name": …, "arguments": {…}}: bare, or inside the wrappers of Hermes, Mistral and Llama.

import type { Family, Reading, WrittenCall } from "./family.ts";
import { isFields, jsonEnd, parseJson } from "./json.ts";

const NAME_KEYS = ["name", "tool", "tool_name", "function", "function_name"];
const ARGUMENT_KEYS = ["arguments", "parameters", "args", "input", "params", "tool_input"];
const NESTING_KEYS = ["function", "tool_call", "tool_calls", "function_call"];
const KEYS = [...NAME_KEYS, ...ARGUMENT_KEYS, ...NESTING_KEYS, "type", "id", "index"];

/** Any other key, such as a description, shows data or a tool's definition rather than a call. */
function callsIn(value: unknown): WrittenCall[] {
  if (Array.isArray(value)) {
    const each = value.map(callsIn);
    return each.every((calls) => calls.length > 0) ? each.flat() : [];
  }
  if (!isFields(value) || Object.keys(value).some((key) => !KEYS.includes(key))) return [];
  const nested = NESTING_KEYS.map((key) => value[key]).find((each) => typeof each === "object");
  if (nested) return callsIn(nested);
  const name = NAME_KEYS.map((key) => value[key]).find((each) => typeof each === "string");
  const given = ARGUMENT_KEYS.map((key) => value[key]).find((each) => each !== undefined);
  const isSchema = isFields(given) && given.type === "object" && "properties" in given;
  return name && given !== undefined && !isSchema ? [{ name, arguments: given }] : [];
}

/** Models often leave the outer object open, after arguments that they did close. */
function readUnclosed(text: string, at: number): Reading {
  const [, closer, more] =
    /^(\s*<\/tool_call>)?\s*(\S)?/.exec(text.slice(text.lastIndexOf("}") + 1)) ?? [];
  if (!closer) return "cut-off";
  if (more) return { calls: [], end: text.length };
  const end = text.lastIndexOf("}") + 1;
  const calls = callsIn(parseJson(`${text.slice(at, end)}}`));
  return calls.length > 0 ? { calls, end } : "cut-off";
}

export const jsonCall: Family = {
  markers: ["<tools>\n{", "<tools>{", "<function_call>", "<TOOLCALL>", "<|tool_call|>"],
  wrapper: /<\/?(?:tools|function_call|TOOLCALL)>|<\|\/?tool_call\|>|[;,](?=\s{0,8}\{)/y,
  head: new RegExp(`(?=(?:\\[\\s{0,16})?\\{\\s{0,16}["']?(?:${KEYS.join("|")})["']? ?:)`, "y"),
  read(text, at) {
    const end = jsonEnd(text, at);
    if (end === undefined) return readUnclosed(text, at);
    return { calls: callsIn(parseJson(text.slice(at, end))), end };
  },
};
