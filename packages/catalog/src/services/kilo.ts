import * as v from "valibot";
import { List, type Service, validRows } from "./service.ts";

const FreeChatRow = v.object({
  id: v.string(),
  isFree: v.literal(true),
  pricing: v.record(v.string(), v.pipe(v.unknown(), v.transform(Number), v.maxValue(0))),
  context_length: v.number(),
  top_provider: v.object({ max_completion_tokens: v.nullish(v.number(), 4096) }),
  supported_parameters: v.pipe(v.array(v.string()), v.includes("tools")),
});

export const kilo: Service = {
  provider: "free-kilo",
  name: "Kilo",
  addresses: ({ services: { kilo } }) =>
    kilo ? { baseUrl: kilo.baseUrl, sources: [`${kilo.baseUrl}/models`] } : undefined,
  offers: ([list]) =>
    validRows(FreeChatRow, v.parse(List, list).data).map((row) => ({
      id: row.id,
      contextWindow: row.context_length,
      maxTokens: row.top_provider.max_completion_tokens,
    })),
};
