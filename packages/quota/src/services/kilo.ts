import { HOUR_MS } from "@pi-thrift/core";
import type { ServiceProfile } from "./profile.ts";

export const kilo: ServiceProfile = {
  id: "kilo",
  name: "Kilo",
  baseUrl: "https://api.kilo.ai/api/gateway",
  // For anonymous use, at one IP address.
  allowances: [{ requests: 200, windowMs: HOUR_MS, scope: "provider" }],
  // One allowance covers all its models, so none is worth saving for later.
  pool: { rotates: true },
  catalog: { shortName: "Kilo", listFormat: "kilo" },
  refusals: [
    // As a 401 this was the cap for 24 hours. As a 429 it is the hour's.
    {
      words: /promotion model limit reached/,
      status: 401,
      kind: "daily-quota",
      example: [401, "PROMOTION_MODEL_LIMIT_REACHED"],
    },
    {
      words: /promotion model limit reached|sign up for free to continue|free model usage limit/,
      kind: "rate-limit",
      scope: "provider",
      example: [429, "PROMOTION_MODEL_LIMIT_REACHED"],
    },
    // A model that is merely busy has the type "upstream_error".
    {
      words: /error type=rate limit exceeded/,
      kind: "rate-limit",
      scope: "provider",
      example: [429, "error_type=rate_limit_exceeded"],
    },
    {
      words: /paid model auth required/,
      kind: "model-gone",
      example: [401, "PAID_MODEL_AUTH_REQUIRED"],
    },
    {
      words: /no free models available/,
      kind: "overloaded",
      example: [429, "no_free_models_available"],
    },
  ],
};
