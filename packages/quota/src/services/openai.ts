import type { ServiceProfile } from "./profile.ts";

export const openai: ServiceProfile = {
  id: "openai",
  name: "OpenAI",
  refusals: [
    {
      words: /billing (hard limit|not active)/,
      kind: "no-credit",
      example: [400, "billing_not_active"],
    },
  ],
};
