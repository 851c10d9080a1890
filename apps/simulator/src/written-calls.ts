// Tool calls as each family of models writes them, when its server fails to parse them.

export interface CallSpec {
  name: string;
  arguments: Record<string, unknown>;
}

const json = JSON.stringify;
const plain = (value: unknown): string => (typeof value === "string" ? value : json(value));
const fields = (call: CallSpec, write: (key: string, value: unknown) => string): string =>
  Object.entries(call.arguments)
    .map(([key, value]) => write(key, value))
    .join("");
const each =
  (write: (call: CallSpec, at: number) => string, between = "\n", before = "", after = "") =>
  (calls: CallSpec[]): string =>
    before + calls.map(write).join(between) + after;

function gemmaValue(value: unknown): string {
  if (typeof value === "string") return `<|"|>${value}<|"|>`;
  if (Array.isArray(value)) return `[${value.map(gemmaValue)}]`;
  if (typeof value !== "object" || value === null) return json(value);
  return `{${Object.entries(value).map(([key, inner]) => `${key}:${gemmaValue(inner)}`)}}`;
}

export const WRITTEN_CALLS = {
  qwen: each(
    (call) =>
      `<tool_call>\n<function=${call.name}>\n${fields(call, (key, value) => `<parameter=${key}>\n${plain(value)}\n</parameter>\n`)}</function>\n</tool_call>`,
  ),
  hermes: each((call) => `<tool_call>\n${json(call)}\n</tool_call>`),
  glm: each(
    (call) =>
      `<tool_call>${call.name}\n${fields(call, (key, value) => `<arg_key>${key}</arg_key>\n<arg_value>${plain(value)}</arg_value>\n`)}</tool_call>`,
  ),
  kimi: each(
    (call, at) =>
      `<|tool_call_begin|>functions.${call.name}:${at}<|tool_call_argument_begin|>${json(call.arguments)}<|tool_call_end|>`,
    "",
    "<|tool_calls_section_begin|>",
    "<|tool_calls_section_end|>",
  ),
  minimax: each(
    (call) =>
      `<invoke name="${call.name}">\n${fields(call, (key, value) => `<parameter name="${key}">${plain(value)}</parameter>\n`)}</invoke>`,
    "\n",
    "<minimax:tool_call>\n",
    "\n</minimax:tool_call>",
  ),
  deepseek: each(
    (call) =>
      `<｜DSML｜invoke name="${call.name}">\n${fields(call, (key, value) => `<｜DSML｜parameter name="${key}" string="${typeof value === "string"}">${plain(value)}</｜DSML｜parameter>\n`)}</｜DSML｜invoke>`,
    "\n",
    "<｜DSML｜function_calls>\n",
    "\n</｜DSML｜function_calls>",
  ),
  harmony: each(
    (call) =>
      `<|start|>assistant<|channel|>commentary to=functions.${call.name} <|constrain|>json<|message|>${json(call.arguments)}<|call|>`,
    "",
  ),
  mistral: each((call) => `[TOOL_CALLS]${call.name}[ARGS]${json(call.arguments)}`, ""),
  gemma: each(
    (call) => `<|tool_call>call:${call.name}${gemmaValue(call.arguments)}<tool_call|>`,
    "",
  ),
  llama: each(
    (call) => json({ name: call.name, parameters: call.arguments }),
    "; ",
    "<|python_tag|>",
  ),
  "bare-json": each((call) => json(call, null, 2)),
};
