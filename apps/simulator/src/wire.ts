// A reply as each API puts it on the wire.
import { randomBytes } from "node:crypto";
import type { Call } from "./call.ts";
import type { Reply } from "./script.ts";

export interface Output {
  model: string;
  text: string;
  thinking: string;
  toolCalls: { id: string; name: string; arguments: string }[];
  cutShort: boolean;
  usage: { input: number; output: number; cached: number };
}

type Json = Record<string, unknown>;

export interface Wire {
  /** The events that carry the output, and then those that end the stream. */
  events(output: Output): { content: Json[]; end: (Json | "[DONE]")[] };
  error(error: Json): Json;
  whole(output: Output): Json;
}

export function toolCallsOf(reply: Reply): Output["toolCalls"] {
  return (reply.toolCalls ?? []).map((call) => ({
    id: call.id ?? `call_${randomBytes(8).toString("hex")}`,
    name: call.name,
    arguments: typeof call.arguments === "string" ? call.arguments : JSON.stringify(call.arguments),
  }));
}

/** Up to eight pieces, so that a long reply stays quick. */
function pieces(text: string): string[] {
  const chars = [...text];
  const size = Math.max(12, Math.ceil(chars.length / 8));
  const piece = (_: unknown, at: number): string =>
    chars.slice(at * size, (at + 1) * size).join("");
  return Array.from({ length: Math.ceil(chars.length / size) }, piece);
}

function finishReason({ cutShort, toolCalls }: Output): string {
  return cutShort ? "length" : toolCalls.length > 0 ? "tool_calls" : "stop";
}

function completionUsage({ usage }: Output): Json {
  return {
    prompt_tokens: usage.input,
    completion_tokens: usage.output,
    total_tokens: usage.input + usage.output,
    prompt_tokens_details: { cached_tokens: usage.cached },
  };
}

const completions: Wire = {
  events(output) {
    const head = { id: "chatcmpl-1", object: "chat.completion.chunk", model: output.model };
    const chunk = (delta: Json, finish_reason: string | null = null): Json => ({
      ...head,
      choices: [{ index: 0, delta, finish_reason }],
    });
    const content = [
      chunk({ role: "assistant", content: "" }),
      ...pieces(output.thinking).map((reasoning) => chunk({ reasoning })),
      ...pieces(output.text).map((text) => chunk({ content: text })),
      ...output.toolCalls.flatMap(({ id, name, arguments: args }, index) => [
        chunk({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] }),
        ...pieces(args).map((part) =>
          chunk({ tool_calls: [{ index, function: { arguments: part } }] }),
        ),
      ]),
    ];
    const usage = { ...head, choices: [], usage: completionUsage(output) };
    return { content, end: [chunk({}, finishReason(output)), usage, "[DONE]"] };
  },
  error: (error) => ({ error, choices: [{ index: 0, delta: {}, finish_reason: "error" }] }),
  whole(output) {
    const calls = output.toolCalls.map(({ id, ...rest }) => ({
      id,
      type: "function",
      function: rest,
    }));
    const message = {
      role: "assistant",
      content: output.text,
      reasoning: output.thinking || undefined,
      tool_calls: calls.length > 0 ? calls : undefined,
    };
    const choices = [{ index: 0, message, finish_reason: finishReason(output) }];
    const usage = completionUsage(output);
    return { id: "chatcmpl-1", object: "chat.completion", model: output.model, choices, usage };
  },
};

interface Item {
  started: Json;
  finished: Json;
  deltaType: string;
  streamed: string;
}

function responseItems({ thinking, text, toolCalls }: Output): Item[] {
  const item = (head: Json, empty: Json, full: Json, deltaType: string, streamed: string): Item => {
    const id = `${head.prefix}_${randomBytes(8).toString("hex")}`;
    const shared = { ...head, prefix: undefined, id };
    return {
      started: { ...shared, ...empty },
      finished: { ...shared, ...full },
      deltaType,
      streamed,
    };
  };
  const summary = [{ type: "summary_text", text: thinking }];
  const content = [{ type: "output_text", text, annotations: [] }];
  const reasoning = { prefix: "rs", type: "reasoning" };
  const message = { prefix: "msg", type: "message", role: "assistant" };
  return [
    item(reasoning, { summary: [] }, { summary }, "reasoning_summary_text", thinking),
    item(message, { content: [] }, { content }, "output_text", text),
    ...toolCalls.map(({ id, name, arguments: args }) => {
      const call = { prefix: "fc", type: "function_call", call_id: id, name };
      return item(call, { arguments: "" }, { arguments: args }, "function_call_arguments", args);
    }),
  ].filter((each) => each.streamed !== "");
}

function response(output: Output, items: Item[]): Json {
  const { input, output: written, cached } = output.usage;
  return {
    id: "resp_1",
    model: output.model,
    status: output.cutShort ? "incomplete" : "completed",
    incomplete_details: output.cutShort ? { reason: "max_output_tokens" } : null,
    output: items.map((item) => item.finished),
    usage: {
      input_tokens: input,
      output_tokens: written,
      total_tokens: input + written,
      input_tokens_details: { cached_tokens: cached },
    },
  };
}

const responses: Wire = {
  events(output) {
    const items = responseItems(output);
    const content = items.flatMap(({ started, finished, deltaType, streamed }, output_index) => [
      { type: "response.output_item.added", output_index, item: started },
      ...pieces(streamed).map((delta) => ({
        type: `response.${deltaType}.delta`,
        output_index,
        item_id: started.id,
        delta,
      })),
      { type: "response.output_item.done", output_index, item: finished },
    ]);
    const last = response(output, items);
    return {
      content: [{ type: "response.created", response: { id: last.id } }, ...content],
      end: [{ type: `response.${last.status}`, response: last }],
    };
  },
  error: (error) => ({ type: "response.failed", response: { status: "failed", error } }),
  whole: (output) => response(output, responseItems(output)),
};

function candidate(parts: object[], rest: object = {}): Json {
  return { candidates: [{ content: { role: "model", parts }, ...rest }] };
}

function partsOf({ thinking, text, toolCalls }: Output): object[] {
  return [
    ...(thinking ? [{ text: thinking, thought: true }] : []),
    ...(text ? [{ text }] : []),
    ...toolCalls.map(({ name, arguments: args }) => ({
      functionCall: { name, args: JSON.parse(args) },
      thoughtSignature: btoa("signed by the simulator"),
    })),
  ];
}

function lastCandidate({ usage, cutShort }: Output, parts: object[]): Json {
  const usageMetadata = {
    promptTokenCount: usage.input,
    candidatesTokenCount: usage.output,
    totalTokenCount: usage.input + usage.output,
  };
  return { ...candidate(parts, { finishReason: cutShort ? "MAX_TOKENS" : "STOP" }), usageMetadata };
}

const google: Wire = {
  events: (output) => ({
    content: partsOf(output).map((part) => candidate([part])),
    end: [lastCandidate(output, [])],
  }),
  error: (error) => ({ error }),
  whole: (output) => lastCandidate(output, partsOf(output)),
};

export const WIRES: Record<Call["api"], Wire> = { completions, responses, google };
