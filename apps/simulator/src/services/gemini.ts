// A Gemini-like service behind its OpenAI-compatible route: a daily quota, named only in the body.
import { DAY_MS, fixed, HOUR_MS, type Meter, MINUTE_MS, sliding } from "./meters.ts";
import type { Answer, Service } from "./service.ts";

const RPC = "type.googleapis.com/google.rpc";
const PACIFIC_MIDNIGHT_MS = 8 * HOUR_MS;

function failure(code: number, status: string, message: string, details?: unknown[]): Answer {
  return { status: code, body: [{ error: { code, message, status, details } }] };
}

function exhausted(quotaId: string, limit: number, waitMs: number): Answer {
  const message = "You exceeded your current quota, please check your plan and billing details.";
  return failure(429, "RESOURCE_EXHAUSTED", message, [
    { "@type": `${RPC}.QuotaFailure`, violations: [{ quotaId, quotaValue: String(limit) }] },
    { "@type": `${RPC}.RetryInfo`, retryDelay: `${Math.ceil(waitMs / 1000)}s` },
  ]);
}

export function gemini(perDay = 20, eachMinute = 5): Service & { daily: Meter; minute: Meter } {
  const daily = fixed(perDay, DAY_MS, PACIFIC_MIDNIGHT_MS);
  const minute = sliding(eachMinute, MINUTE_MS);
  const tokens = sliding(250_000, MINUTE_MS);
  const perMinute = "GenerateRequestsPerMinutePerProjectPerModel-FreeTier";
  return {
    key: "gemini-key",
    daily,
    minute,
    models: [
      {
        id: "gemini-flash",
        contextWindow: 1_048_576,
        maxTokens: 65_536,
        images: true,
        tokenizer: "dense",
        quirks: ["user-first-and-last"],
      },
    ],
    documents: {},
    admit({ model, inputTokens }, now) {
      const charges = [
        [daily, 1, "GenerateRequestsPerDayPerProjectPerModel-FreeTier"],
        [minute, 1, perMinute],
        [tokens, inputTokens, "GenerateContentInputTokensPerModelPerMinute-FreeTier"],
      ] as const;
      for (const [meter, amount, quotaId] of charges) {
        const waitMs = meter.waitMs(model, amount, now);
        // Daily refusals have advised waiting under a minute, which does not help.
        if (waitMs > 0) return { refusal: exhausted(quotaId, meter.limit, Math.min(waitMs, 60e3)) };
      }
      for (const [meter, amount] of charges) meter.add(model, amount, now);
      return { headers: {} };
    },
    refusals: {
      badKey: failure(400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key.", [
        { "@type": `${RPC}.ErrorInfo`, reason: "API_KEY_INVALID" },
      ]),
      unknownModel: failure(404, "NOT_FOUND", "The model is not found for this API version."),
      rateLimit: exhausted(perMinute, 5, 26_000),
      overload: failure(503, "UNAVAILABLE", "The model is overloaded. Please try again later."),
      overflow: (count, limit) =>
        failure(
          400,
          "INVALID_ARGUMENT",
          `The input token count (${count}) exceeds the maximum number of tokens allowed (${limit}).`,
        ),
    },
  };
}

/** The same behind Google's own API, with real ids. Flash-Lite has limits of its own, and Pro none. */
export function google(): Service {
  const [flash, lite] = [gemini(), gemini(500, 15)];
  const ids = ["gemini-3.8-flash", "gemini-3.5-flash-lite", "gemini-3.1-pro-preview"];
  const service: Service = {
    ...flash,
    keyHeader: "x-goog-api-key",
    models: flash.models.flatMap((model) => ids.map((id) => ({ ...model, id }))),
    documents: {
      "/models": () => ({
        models: service.models.map(({ id, contextWindow, maxTokens }) => ({
          name: `models/${id}`,
          inputTokenLimit: contextWindow,
          outputTokenLimit: maxTokens,
          supportedGenerationMethods: ["generateContent"],
          thinking: true,
        })),
      }),
    },
    keyedDocuments: ["/models"],
    admit(demand, now) {
      if (!demand.model.includes("-pro")) {
        return (demand.model.endsWith("-lite") ? lite : flash).admit(demand, now);
      }
      return { refusal: exhausted("GenerateRequestsPerDayPerProjectPerModel-FreeTier", 0, 26_000) };
    },
  };
  return service;
}
