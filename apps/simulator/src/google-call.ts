// A request to Google's own API, in the simulator's usual shape.
import * as v from "valibot";
import type { Call, Turn } from "./call.ts";

export const GOOGLE_PATH = /^\/models\/([^/:]+):streamGenerateContent$/;

const Part = v.object({
  text: v.optional(v.string(), ""),
  thought: v.optional(v.boolean()),
  inlineData: v.optional(v.unknown()),
  functionCall: v.optional(v.object({ name: v.string(), args: v.unknown() })),
  functionResponse: v.optional(v.object({ response: v.record(v.string(), v.unknown()) })),
});
const Content = v.object({ role: v.optional(v.string()), parts: v.array(Part) });
const Request = v.looseObject({
  contents: v.array(Content),
  systemInstruction: v.optional(Content),
  tools: v.optional(
    v.array(v.looseObject({ functionDeclarations: v.array(v.looseObject({ name: v.string() })) })),
  ),
  generationConfig: v.optional(v.looseObject({ maxOutputTokens: v.optional(v.number()) })),
});

/** Calls have no ids here, and are answered in order. Throws for a body that is not the API's. */
export function parseGoogleCall(model: string, json: unknown): Call {
  const body = v.parse(Request, json);
  let [calls, results] = [0, 0];
  function turnsOf(role: Turn["role"], parts: v.InferOutput<typeof Part>[]): Turn[] {
    const answers = parts.flatMap(({ functionResponse: answer }): Turn[] => {
      const text = Object.values(answer?.response ?? {}).join("");
      return answer
        ? [{ role: "tool", text, images: 0, toolCalls: [], toolCallId: `c${results++}` }]
        : [];
    });
    if (answers.length === parts.length) return answers;
    const text = parts.map((part) => (part.thought ? "" : part.text)).join("");
    const toolCalls = parts.flatMap(({ functionCall: call }) =>
      call ? [{ id: `c${calls++}`, name: call.name, arguments: JSON.stringify(call.args) }] : [],
    );
    return [
      ...answers,
      { role, text, images: parts.filter((it) => it.inlineData).length, toolCalls },
    ];
  }
  const turns = [
    ...turnsOf("system", body.systemInstruction?.parts ?? []),
    ...body.contents.flatMap(({ role, parts }) =>
      turnsOf(role === "model" ? "assistant" : "user", parts),
    ),
  ];
  const tools = (body.tools ?? []).flatMap((each) =>
    each.functionDeclarations.map(({ name }) => name),
  );
  const maxTokens = body.generationConfig?.maxOutputTokens;
  return { api: "google", model, stream: true, turns, tools, maxTokens, body: Object(json) };
}
