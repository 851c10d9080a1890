// An inference request in one shape, whichever API carried it.
import * as v from "valibot";
import { countTokens, type Tokenizer } from "./services/tokens.ts";

export interface Turn {
  role: "system" | "developer" | "user" | "assistant" | "tool";
  text: string;
  images: number;
  toolCalls: { id: string; name: string; arguments: string }[];
  /** For a tool result, the call that it answers. */
  toolCallId?: string;
  /** Thinking that the client sent back. */
  reasoning?: string;
}

export interface Call {
  api: "completions" | "responses" | "google";
  model: string;
  stream: boolean;
  turns: Turn[];
  tools: string[];
  maxTokens: number | undefined;
  /** The body as sent. */
  body: Record<string, unknown>;
}

const Content = v.nullish(
  v.union([v.string(), v.array(v.object({ type: v.string(), text: v.optional(v.string()) }))]),
);
const Role = v.picklist(["system", "developer", "user", "assistant", "tool"]);
const Limit = v.nullish(v.pipe(v.number(), v.integer(), v.minValue(1)));
const Invocation = v.object({ name: v.string(), arguments: v.string() });
const common = { model: v.string(), stream: v.optional(v.boolean(), false) };

const Completions = v.looseObject({
  ...common,
  messages: v.array(
    v.object({
      role: Role,
      content: Content,
      tool_calls: v.optional(v.array(v.object({ id: v.string(), function: Invocation })), []),
      tool_call_id: v.optional(v.string()),
      reasoning_content: v.optional(v.string()),
      reasoning: v.optional(v.string()),
    }),
  ),
  tools: v.optional(v.array(v.looseObject({ function: v.looseObject({ name: v.string() }) }))),
  max_tokens: Limit,
  max_completion_tokens: Limit,
});

const Responses = v.looseObject({
  ...common,
  input: v.array(
    v.union([
      v.object({ role: Role, content: Content }),
      v.object({ type: v.literal("function_call"), call_id: v.string(), ...Invocation.entries }),
      v.object({ type: v.literal("function_call_output"), call_id: v.string(), output: Content }),
      v.object({ type: v.literal("reasoning") }),
    ]),
  ),
  tools: v.optional(v.array(v.looseObject({ name: v.string() }))),
  max_output_tokens: Limit,
});

function turn(role: Turn["role"], content: v.InferOutput<typeof Content>): Turn {
  const parts = typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
  const text = parts.map((part) => part.text ?? "").join("");
  const images = parts.filter((part) => part.type.includes("image")).length;
  return { role, text, images, toolCalls: [] };
}

/** Throws for a body that the API would not accept. */
export function parseCall(api: Call["api"], json: unknown): Call {
  const body = v.parse(v.record(v.string(), v.unknown()), json);
  if (api === "completions") {
    const { model, stream, messages, tools = [], ...limits } = v.parse(Completions, json);
    const turns = messages.map((message) => ({
      ...turn(message.role, message.content),
      toolCalls: message.tool_calls.map((call) => ({ id: call.id, ...call.function })),
      toolCallId: message.tool_call_id,
      reasoning: message.reasoning_content ?? message.reasoning,
    }));
    const maxTokens = limits.max_tokens ?? limits.max_completion_tokens ?? undefined;
    const names = tools.map((tool) => tool.function.name);
    return { api, model, stream, turns, tools: names, maxTokens, body };
  }
  const { model, stream, input, tools = [], max_output_tokens } = v.parse(Responses, json);
  const turns: Turn[] = [];
  for (const item of input) {
    if ("role" in item) turns.push(turn(item.role, item.content));
    else if (item.type === "function_call_output") {
      turns.push({ ...turn("tool", item.output), toolCallId: item.call_id });
    } else if (item.type === "function_call") {
      if (turns.at(-1)?.role !== "assistant") turns.push(turn("assistant", ""));
      turns.at(-1)?.toolCalls.push({ ...item, id: item.call_id });
    }
  }
  const maxTokens = max_output_tokens ?? undefined;
  return { api, model, stream, turns, tools: tools.map((tool) => tool.name), maxTokens, body };
}

const TOKENS_PER_TURN = 4;
const TOKENS_PER_IMAGE = 1200;

export async function countInput(call: Call, tokenizer: Tokenizer | undefined): Promise<number> {
  let total = call.body.tools ? await countTokens(JSON.stringify(call.body.tools), tokenizer) : 0;
  for (const { text, reasoning = "", toolCalls, images } of call.turns) {
    const calls = toolCalls.map((each) => each.name + each.arguments).join("");
    const tokens = await countTokens(reasoning + text + calls, tokenizer);
    total += tokens + TOKENS_PER_TURN + images * TOKENS_PER_IMAGE;
  }
  return total;
}
