import type { ServiceProfile } from "./profile.ts";

export const anthropic: ServiceProfile = {
  id: "anthropic",
  name: "Anthropic",
  refusals: [
    {
      words: /specified api usage limit/,
      kind: "no-credit",
      example: [400, "You have met your specified API usage limits"],
    },
  ],
};
