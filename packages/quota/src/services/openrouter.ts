import { DAY_MS, MINUTE_MS } from "@pi-thrift/core";
import type { ServiceProfile } from "./profile.ts";

export const openrouter: ServiceProfile = {
  id: "openrouter",
  name: "OpenRouter",
  baseUrl: "https://openrouter.ai/api/v1",
  keyVariable: "OPENROUTER_API_KEY",
  allowances: [
    { requests: 20, windowMs: MINUTE_MS, scope: "provider" },
    { requests: 50, windowMs: DAY_MS, scope: "provider" },
  ],
  dayEndsIn: "UTC",
  free: { ids: /:free$/ },
  routers: /^auto$|(^|\/)openrouter\/[^/]+$|(^|\/)typesafe\/jev-router$/,
  // Whoever serves a free model may.
  mayTrain: true,
  catalog: {
    shortName: "OR",
    listFormat: "openrouter",
    scoreField: "benchmarks",
    paced: true,
    key: { url: "https://openrouter.ai/keys", publicList: true, usagePath: "/key" },
    // If a model gains a price before the list is next read, the request is refused.
    fields: { provider: { max_price: { prompt: 0, completion: 0, request: 0, image: 0 } } },
  },
  refusals: [
    {
      words: /free.models.per.day|free tier daily/,
      kind: "daily-quota",
      scope: "provider",
      example: [429, "Rate limit exceeded: free-models-per-day"],
    },
    {
      words: /no endpoints (found|available matching)/,
      kind: "model-gone",
      example: [400, "No endpoints found for acme/old"],
    },
    {
      words: /^provider returned error/,
      scope: "upstream",
      example: [401, "Provider returned error"],
    },
  ],
};
