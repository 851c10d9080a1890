// A keyed service with no limits, for tests that are about something else.
import { contextOverflow, openAiError, type Service } from "./service.ts";

export function plain(): Service {
  const large = { contextWindow: 200_000, maxTokens: 8192, images: true };
  return {
    key: "plain-key",
    models: [
      { ...large, id: "a" },
      { ...large, id: "b" },
      { ...large, id: "c" },
      { id: "small", contextWindow: 16_384, maxTokens: 4096 },
    ],
    documents: {},
    admit: () => ({ headers: {} }),
    refusals: {
      badKey: openAiError(401, "Incorrect API key provided", "invalid_api_key"),
      unknownModel: openAiError(404, "The model does not exist", "model_not_found"),
      rateLimit: openAiError(429, "Rate limit reached", "rate_limit_exceeded"),
      overload: openAiError(503, "The server is overloaded"),
      overflow: contextOverflow,
    },
  };
}
