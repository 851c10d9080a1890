import type { ServiceProfile } from "./profile.ts";

export const mistral: ServiceProfile = {
  id: "mistral",
  name: "Mistral",
  keyVariable: "MISTRAL_API_KEY",
  // Its rules follow its models to other hosts.
  quirks: { "mistral-history": /(mi[sx]|dev|code|magi|mini|pix)s?tral/i },
  refusals: [
    // A model that refuses one of Mistral's ids or its order of roles refuses both.
    {
      words: /tool.?call.?id.{0,120}length of 9|role '?user'? after role '?tool/,
      quirk: "mistral-history",
      example: [400, "Unexpected role 'user' after role 'tool'"],
    },
  ],
};
