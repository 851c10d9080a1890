import type { ServiceProfile } from "./profile.ts";

export const githubCopilot: ServiceProfile = {
  id: "github-copilot",
  name: "GitHub Copilot",
  refusals: [
    {
      words: /you have no quota|(exceeded|exhausted) your premium (request|model)/,
      kind: "daily-quota",
      scope: "provider",
      example: [402, "You have no quota"],
    },
  ],
};
