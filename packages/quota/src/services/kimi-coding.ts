import type { ServiceProfile } from "./profile.ts";

export const kimiCoding: ServiceProfile = {
  id: "kimi-coding",
  name: "Kimi Code",
  refusals: [
    {
      words: /reached your ([\w-]+ ){0,2}usage limit/,
      kind: "daily-quota",
      scope: "provider",
      example: [403, "You've reached your usage limit for this billing cycle"],
    },
  ],
};
