// Kilo's gateway, used anonymously: one hourly limit for all models, and no quota headers.
import { HOUR_MS, type Meter, sliding } from "./meters.ts";
import { type Answer, contextOverflow, type Service, type SimModel } from "./service.ts";

const SIGN_UP = "Sign up for free to continue. Or come back later.";
const ADDRESS_LIMIT: Answer = {
  status: 429,
  headers: { "x-should-retry": "false" },
  body: {
    error: { code: "PROMOTION_MODEL_LIMIT_REACHED", message: SIGN_UP },
    error_type: "rate_limit_exceeded",
    message: SIGN_UP,
  },
};

/** A row as OpenRouter lists it. */
export function gatewayRow(model: SimModel): Record<string, unknown> {
  return {
    id: model.id,
    name: model.id,
    created: 0,
    pricing: { prompt: "0", completion: "0.000000000000" },
    context_length: model.contextWindow,
    top_provider: { context_length: model.contextWindow, max_completion_tokens: model.maxTokens },
    architecture: {
      input_modalities: model.images ? ["text", "image"] : ["text"],
      output_modalities: ["text"],
    },
    supported_parameters: [
      "max_tokens",
      ...(model.tools === false ? [] : ["tools"]),
      ...(model.thinkingModes ? ["reasoning"] : []),
    ],
    ...model.row,
  };
}

function row(model: SimModel): Record<string, unknown> {
  const variants = model.thinkingModes?.map((mode) => {
    const off = mode === "none" || mode === "instant";
    const effort = off ? "none" : mode === "thinking" ? "high" : mode;
    return [mode, { reasoning: { enabled: !off, effort } }];
  });
  return {
    ...gatewayRow(model),
    isFree: true,
    mayTrainOnYourPrompts: true,
    opencode: variants ? { variants: Object.fromEntries(variants) } : {},
    ...model.row,
  };
}

export function kilo(): Service & { hourly: Meter } {
  const size = { contextWindow: 131_072, maxTokens: 16_384 };
  const base = { ...size, quirks: ["no-developer-role" as const] };
  const paid = { isFree: false, pricing: { prompt: "0.000003", completion: "0.000015" } };
  const service: Service & { hourly: Meter } = {
    key: undefined,
    hourly: sliding(200, HOUR_MS),
    models: [
      { ...base, id: "kilo-auto/free", row: { preferredIndex: 0 } },
      { ...base, id: "acme/coder:free", thinkingModes: ["none", "low", "high"] },
      { ...base, id: "acme/vision:free", images: true, thinkingModes: ["instant", "thinking"] },
      { ...base, id: "acme/responder:free", row: { opencode: { ai_sdk_provider: "openai" } } },
      { ...base, id: "acme/premium", row: paid },
    ],
    documents: { "/models": () => ({ data: service.models.map(row) }) },
    admit(demand, now) {
      const model = service.models.find(({ id }) => id === demand.model);
      if (model?.row?.isFree === false) return { refusal: service.refusals.unknownModel };
      if (service.hourly.waitMs("address", 1, now) > 0) return { refusal: ADDRESS_LIMIT };
      service.hourly.add("address", 1, now);
      return { headers: {} };
    },
    refusals: {
      badKey: { status: 401, body: { error: { code: "INVALID_TOKEN", message: "Invalid token" } } },
      unknownModel: {
        status: 401,
        body: { error: { code: "PAID_MODEL_AUTH_REQUIRED", message: "Sign in to use this model" } },
      },
      rateLimit: {
        status: 429,
        body: { error: "Provider returned error", error_type: "upstream_error" },
      },
      overload: {
        status: 503,
        body: { error: "Service unavailable", error_type: "temporarily_unavailable" },
      },
      overflow: contextOverflow,
    },
  };
  return service;
}
