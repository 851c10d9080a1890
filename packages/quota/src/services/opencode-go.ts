import type { ServiceProfile } from "./profile.ts";

export const opencodeGo: ServiceProfile = {
  id: "opencode-go",
  name: "OpenCode Go",
  refusals: [
    {
      words: /gousagelimiterror|subscription quota exceeded/,
      kind: "daily-quota",
      scope: "provider",
      example: [429, "GoUsageLimitError"],
    },
  ],
};
