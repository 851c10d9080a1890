import type { ServiceProfile } from "./profile.ts";

export const googleAiUltra: ServiceProfile = {
  id: "google-ai-ultra",
  name: "Google AI Ultra",
  refusals: [
    {
      words: /ai ultra allowance/,
      kind: "daily-quota",
      scope: "provider",
      example: [429, "Monthly Google AI Ultra allowance reached"],
    },
  ],
};
