// OVHcloud's anonymous lane: two requests a minute for each model. The catalog's rows are
// synthetic, written from its documented fields.
import { fixed, type Meter, MINUTE_MS } from "./meters.ts";
import { contextOverflow, openAiError, type Service, type SimModel } from "./service.ts";

const LIMITED = { message: "API rate limit exceeded", request_id: "0".repeat(32) };

function listRow(model: SimModel): Record<string, unknown> {
  return {
    id: model.id,
    object: "model",
    owned_by: "acme",
    created: 1_760_000_000,
    context_length: model.contextWindow,
    max_completion_tokens: model.maxTokens,
    pricing: { currency_unit: "USD", prompt: "0.00000009", completion: "0.00000047" },
  };
}

function catalogRow(model: SimModel, perMinute: number): Record<string, unknown> {
  const capabilities = {
    input_modality: model.images ? ["text", "image"] : ["text"],
    output_modality: ["text"],
    function_calling: model.tools !== false,
    streaming: true,
    reasoning: model.thinkingModes !== undefined,
    reasoning_efforts: model.thinkingModes,
  };
  const anonymous = [{ rate_limit_unit: "req/m", rate_limit_value: perMinute }];
  return {
    id: model.id.toLowerCase().replaceAll(/[._]/g, "-"),
    name: model.id,
    available: true,
    category: "Large Language Models (LLM)",
    category_v2: "Text Generation",
    metadata: {
      aliases: [],
      model_specs: { capabilities },
      usage_information: {
        pricing: [{ price: 0.08, price_unit: "million_input_tokens" }],
        rate_limit: { rate_limit_api_anonymous: anonymous },
      },
    },
    ...model.row,
  };
}

export function ovh(): Service & { minute: Meter } {
  const quirks = ["no-developer-role" as const];
  const size = { contextWindow: 131_072, maxTokens: 131_072, quirks };
  const embeddings = { category: "Embeddings", category_v2: "Embeddings" };
  const service: Service & { minute: Meter } = {
    key: undefined,
    minute: fixed(2, MINUTE_MS),
    models: [
      { ...size, id: "gpt-oss-120b", thinkingModes: ["low", "medium", "high"] },
      { id: "Qwen3-32B", contextWindow: 32_768, maxTokens: 32_768, quirks },
      { id: "bge-m3", contextWindow: 8192, maxTokens: 0, tools: false, row: embeddings },
    ],
    documents: {
      "/models": () => ({ object: "list", data: service.models.map(listRow) }),
      "/catalog": () => service.models.map((model) => catalogRow(model, service.minute.limit)),
    },
    admit({ model }, now) {
      const { minute } = service;
      const refused = minute.waitMs(model, 1, now) > 0;
      if (!refused) minute.add(model, 1, now);
      const remaining = String(minute.limit - minute.used(model, now));
      const reset = String(Math.ceil((MINUTE_MS - (now % MINUTE_MS)) / 1000));
      const headers = {
        "ratelimit-limit": String(minute.limit),
        "ratelimit-remaining": remaining,
        "ratelimit-reset": reset,
        "x-ratelimit-limit-minute": String(minute.limit),
        "x-ratelimit-remaining-minute": remaining,
      };
      if (!refused) return { headers };
      return {
        refusal: { status: 429, headers: { ...headers, "retry-after": reset }, body: LIMITED },
      };
    },
    refusals: {
      badKey: { status: 403, body: { message: "Forbidden: authentication failed." } },
      unknownModel: openAiError(404, "The model does not exist", "model_not_found"),
      rateLimit: { status: 429, headers: { "retry-after": "60" }, body: LIMITED },
      overload: { status: 503, body: { message: "Service unavailable" } },
      overflow: contextOverflow,
    },
  };
  return service;
}
