// OpenRouter: one allowance for all free models, and a bill for any other unless the price is capped.
import { gatewayRow } from "./kilo.ts";
import { DAY_MS, fixed, type Meter, MINUTE_MS, sliding } from "./meters.ts";
import { type Answer, contextOverflow, type Service, type SimModel } from "./service.ts";

interface OpenRouter extends Service {
  daily: Meter;
  minute: Meter;
  /** The model of each request that was charged for. */
  billed: string[];
}

function failure(code: number, message: string, metadata?: object): Answer {
  return { status: code, body: { error: { code, message, metadata } } };
}

function scored(intelligence_index: number): Record<string, unknown> {
  return { benchmarks: { artificial_analysis: { intelligence_index, coding_index: null } } };
}

function isPriced(model: SimModel): boolean {
  return Object.values(Object(gatewayRow(model).pricing)).some((price) => Number(price) !== 0);
}

export function openrouter(): OpenRouter {
  const size = { contextWindow: 262_144, maxTokens: 32_768 };
  const priced = { pricing: { prompt: "0.000003", completion: "0.000015" } };
  const service: OpenRouter = {
    key: "openrouter-key",
    daily: fixed(50, DAY_MS),
    minute: sliding(20, MINUTE_MS),
    billed: [],
    // The scores are made up. The paid rows lend theirs to the other services' models.
    models: [
      { ...size, id: "acme/ultra:free", row: scored(40) },
      { ...size, id: "acme/coder:free", row: scored(20) },
      { ...size, id: "acme/newcomer:free" },
      { ...size, id: "acme/ultra", row: { ...priced, ...scored(40) } },
      { ...size, id: "minimax/minimax-m3.1-flash", row: { ...priced, ...scored(45) } },
      { ...size, id: "google/gemini-3.8-flash", row: { ...priced, ...scored(50) } },
      { ...size, id: "openai/gpt-oss-120b", row: { ...priced, ...scored(15) } },
      { ...size, id: "openrouter/auto", row: { pricing: { prompt: "-1", completion: "-1" } } },
    ],
    documents: {
      "/models": () => ({ data: service.models.map(gatewayRow) }),
      "/key": (now) => {
        const [used, { limit }] = [service.daily.used("account", now), service.daily];
        const free_model_daily_requests = { used, limit, remaining: limit - used };
        return { data: { label: service.key, is_free_tier: true, free_model_daily_requests } };
      },
    },
    keyedDocuments: ["/key"],
    admit({ model, body }, now) {
      const { daily, minute } = service;
      if (service.models.some((each) => each.id === model && isPriced(each))) {
        const cap = Object(Object(body?.provider).max_price);
        if (cap.prompt === 0 && cap.completion === 0) {
          return { refusal: failure(404, "No endpoints found that satisfy the max price") };
        }
        service.billed.push(model);
        return { headers: {} };
      }
      for (const [meter, window] of [
        [daily, "day"],
        [minute, "min"],
      ] as const) {
        const waitMs = meter.waitMs("account", 1, now);
        if (waitMs === 0) continue;
        const headers = {
          "X-RateLimit-Limit": String(meter.limit),
          "X-RateLimit-Remaining": "0",
          "X-RateLimit-Reset": String(now + waitMs),
        };
        const message = `Rate limit exceeded: free-models-per-${window}.`;
        return { refusal: { ...failure(429, message, { headers }), headers } };
      }
      for (const meter of [daily, minute]) meter.add("account", 1, now);
      return { headers: {} };
    },
    refusals: {
      badKey: failure(401, "User not found."),
      unknownModel: failure(404, "No endpoints found for this model."),
      rateLimit: failure(429, "Provider returned error", { raw: "rate-limited upstream" }),
      overload: failure(502, "Provider returned error"),
      overflow: contextOverflow,
    },
  };
  return service;
}
