import type { ServiceProfile } from "./profile.ts";

export const groq: ServiceProfile = {
  id: "groq",
  name: "Groq",
  baseUrl: "https://api.groq.com/openai/v1",
  keyVariable: "GROQ_API_KEY",
  outputCharge: { countsOutput: true, limitTokens: 8000 },
  mayTrain: false,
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
