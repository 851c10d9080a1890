import { DAY_MS, MINUTE_MS } from "@pi-thrift/core";
import type { ServiceProfile } from "./profile.ts";

const MINUTE_TOKENS = 8000;

export const groq: ServiceProfile = {
  id: "groq",
  name: "Groq",
  baseUrl: "https://api.groq.com/openai/v1",
  keyVariable: "GROQ_API_KEY",
  outputCharge: { countsOutput: true, limitTokens: MINUTE_TOKENS },
  mayTrain: false,
  allowances: [
    { requests: 30, tokens: MINUTE_TOKENS, windowMs: MINUTE_MS, scope: "model", refills: true },
    { requests: 1000, tokens: 200_000, windowMs: DAY_MS, scope: "model", refills: true },
  ],
  catalog: {
    shortName: "Groq",
    listFormat: "groq",
    paced: true,
    key: { url: "https://console.groq.com/keys" },
    // The free plan's headers say 1,000 and 8,000, and the paid plan's 500,000 and 250,000.
    paidSigns: {
      above: { "x-ratelimit-limit-requests": 20_000, "x-ratelimit-limit-tokens": 80_000 },
    },
  },
  refusals: [
    {
      words:
        /(tool use|output parse|json validate|tool call validation) failed|failed to (call a function|generate json)/,
      kind: "model-glitch",
      example: [400, "tool_use_failed"],
    },
    {
      words: /model (permission blocked|terms required)/,
      kind: "model-gone",
      example: [400, "model_terms_required"],
    },
  ],
};
