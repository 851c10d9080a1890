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
