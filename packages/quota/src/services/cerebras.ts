import type { ServiceProfile } from "./profile.ts";

export const cerebras: ServiceProfile = {
  id: "cerebras",
  name: "Cerebras",
  baseUrl: "https://api.cerebras.ai/v1",
  keyVariable: "CEREBRAS_API_KEY",
  outputCharge: { countsOutput: true, limitTokens: 30_000 },
  refusals: [
    {
      words: /current length is \d+ while/,
      kind: "context-overflow",
      example: [400, "Current length is 9000 while limit is 8192"],
    },
    { words: /queue exceeded/, kind: "overloaded", example: [429, "queue_exceeded"] },
  ],
};
