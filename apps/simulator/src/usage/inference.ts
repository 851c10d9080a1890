// Claude's and ChatGPT's own inference endpoints, for Pi's adapters. The simulator's script answers.
import * as v from "valibot";
import { type Call, parseCall, type Turn } from "../call.ts";
import type { Answer } from "../services/service.ts";
import type { Recorded, Simulator } from "../simulator.ts";
import { type Output, toolCallsOf, WIRES } from "../wire.ts";

export type PlanProvider = "anthropic" | "openai" | "openai-codex";

/** A test may change any of it. */
export interface PlanEndpoint {
  /** Until this time on the simulator's clock, it refuses as a spent plan does. */
  spentUntilMs: number;
  /** Sent in place of any reply. */
  answer?: Answer;
  /** Added to each reply. */
  headers?: Record<string, string>;
  calls: (Recorded & Call)[];
}

export const EXTRA_USAGE_REFUSAL = anthropicError(
  400,
  "invalid_request_error",
  "Third-party apps now draw from your extra usage, not your plan limits.",
);

export function anthropicError(status: number, type: string, message: string): Answer {
  return { status, body: { type: "error", error: { type, message } } };
}

const Blocks = v.union([
  v.pipe(
    v.string(),
    v.transform((text): Record<string, unknown>[] => [{ type: "text", text }]),
  ),
  v.array(v.record(v.string(), v.unknown())),
]);
const Messages = v.looseObject({
  model: v.string(),
  max_tokens: v.number(),
  messages: v.array(
    v.object({ role: v.picklist(["user", "assistant", "system"]), content: Blocks }),
  ),
  tools: v.optional(v.array(v.object({ name: v.string() })), []),
});

function textOf(content: unknown): string {
  return v
    .parse(Blocks, content ?? "")
    .map(({ text }) => text ?? "")
    .join("");
}

function parseMessages(json: unknown): Call {
  const body = v.parse(Messages, json);
  const ids = new Set<string>();
  const turns = body.messages.flatMap(({ role, content }): Turn[] => {
    const of = (kind: string): Record<string, unknown>[] => content.filter((b) => b.type === kind);
    const toolCalls = of("tool_use").map(({ id, name, input }) => {
      if (!/^[\w-]{1,64}$/.test(String(id)) || ids.has(String(id))) throw new Error(`Bad id ${id}`);
      ids.add(String(id));
      // Pi gives its tools Claude's own spelling, and takes either back.
      return { id: String(id), name: String(name).toLowerCase(), arguments: JSON.stringify(input) };
    });
    const results = of("tool_result").map((block): Turn => {
      const toolCallId = String(block.tool_use_id);
      if (!ids.has(toolCallId)) throw new Error(`No tool_use for ${toolCallId}`);
      return { role: "tool", text: textOf(block.content), images: 0, toolCalls: [], toolCallId };
    });
    const own = { role, text: textOf(content), images: of("image").length, toolCalls };
    return results.length < content.length ? [...results, own] : results;
  });
  const tools = body.tools.map(({ name }) => name.toLowerCase());
  const { model, max_tokens: maxTokens } = body;
  return { api: "completions", model, stream: true, turns, tools, maxTokens, body };
}

function messagesEvents({ model, text, toolCalls }: Output): object[] {
  const blocks = [
    ...(text
      ? [
          [
            { type: "text", text: "" },
            { type: "text_delta", text },
          ],
        ]
      : []),
    ...toolCalls.map(({ id, name, arguments: partial_json }) => [
      { type: "tool_use", id, name, input: {} },
      { type: "input_json_delta", partial_json },
    ]),
  ];
  const usage = { input_tokens: 100, output_tokens: 10 };
  const stop_reason = toolCalls.length > 0 ? "tool_use" : "end_turn";
  return [
    {
      type: "message_start",
      message: { id: "msg_1", role: "assistant", model, content: [], usage },
    },
    ...blocks.flatMap(([content_block, delta], index) => [
      { type: "content_block_start", index, content_block },
      { type: "content_block_delta", index, delta },
      { type: "content_block_stop", index },
    ]),
    { type: "message_delta", delta: { stop_reason }, usage },
    { type: "message_stop" },
  ];
}

interface Api {
  path: string;
  parse(json: unknown): Call;
  events(output: Output): unknown[];
  spent(resetSeconds: number, waitSeconds: number): Answer;
}

const Input = v.looseObject({ input: v.array(v.looseObject({})) });

const RESPONSES: Pick<Api, "parse" | "events"> = {
  parse(json) {
    const body = v.parse(Input, json);
    // With Sign in with ChatGPT, Pi gives the tools and the thinking level among the input.
    const input = body.input.filter(
      ({ type }) => type !== "additional_tools" && type !== "configuration_update",
    );
    const tools = [body, ...body.input].flatMap((each) => each.tools ?? []);
    return parseCall("responses", { ...body, input, tools });
  },
  events: (output) => Object.values(WIRES.responses.events(output)).flat(),
};

const APIS: Record<PlanProvider, Api> = {
  anthropic: {
    path: "/v1/messages",
    parse: parseMessages,
    events: messagesEvents,
    spent: (reset) => ({
      ...anthropicError(429, "rate_limit_error", "This request would exceed your rate limit."),
      headers: {
        "anthropic-ratelimit-unified-5h-utilization": "1.0",
        "anthropic-ratelimit-unified-5h-reset": String(reset),
      },
    }),
  },
  openai: {
    ...RESPONSES,
    path: "/responses",
    spent: (_reset, wait) => ({
      status: 429,
      headers: { "retry-after": String(wait) },
      body: { error: { code: "subscription_sharing_usage_limit_exceeded", message: "No more." } },
    }),
  },
  "openai-codex": {
    ...RESPONSES,
    path: "/codex/responses",
    spent: (resets_at) => ({
      status: 429,
      body: { error: { type: "usage_limit_reached", plan_type: "plus", resets_at } },
    }),
  },
};

function mount(simulator: Simulator, provider: PlanProvider): PlanEndpoint {
  const { path, parse, events, spent } = APIS[provider];
  const endpoint: PlanEndpoint = { spentUntilMs: 0, calls: [] };
  simulator.routes.set(`/subscription/${provider}${path}`, async (request) => {
    // Pi tries a WebSocket for Codex first.
    if (request.method !== "POST") return { status: 426 };
    const call = Object.assign(request, parse(JSON.parse(request.rawBody)));
    endpoint.calls.push(call);
    if (endpoint.answer) return endpoint.answer;
    const waitMs = endpoint.spentUntilMs - simulator.clock.now();
    if (waitMs > 0) return spent(Math.ceil(endpoint.spentUntilMs / 1000), Math.ceil(waitMs / 1000));
    const given = await simulator.script({ ...call, service: "plain", inputTokens: 100 });
    const reply = typeof given === "string" ? { text: given } : given;
    const usage = { input: 100, output: 10, cached: 0 };
    const said = { text: reply.text ?? "", thinking: "", toolCalls: toolCallsOf(reply) };
    const body = events({ model: call.model, ...said, cutShort: false, usage })
      .filter((event) => typeof event === "object")
      .map((event) => `event: ${Object(event).type}\ndata: ${JSON.stringify(event)}\n\n`)
      .join("");
    const headers = { "content-type": "text/event-stream", ...endpoint.headers };
    return { status: 200, headers, body };
  });
  return endpoint;
}

export function mountPlans(simulator: Simulator): Record<PlanProvider, PlanEndpoint> {
  return {
    anthropic: mount(simulator, "anthropic"),
    openai: mount(simulator, "openai"),
    "openai-codex": mount(simulator, "openai-codex"),
  };
}
