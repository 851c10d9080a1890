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
    {
      // A subscription's login, used from any program but Anthropic's own.
      words: /(draws? from|out of) (your )?extra usage/,
      kind: "no-credit",
      scope: "provider",
      example: [400, "Third-party apps now draw from your extra usage, not your plan limits"],
    },
  ],
};
