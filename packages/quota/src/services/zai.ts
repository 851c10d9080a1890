import type { ServiceProfile } from "./profile.ts";

export const zai: ServiceProfile = {
  id: "zai",
  name: "Z.ai",
  baseUrl: "https://api.z.ai/api/paas/v4",
  keyVariable: "ZAI_API_KEY",
  // The paid Coding Plan is at another path of the same host.
  free: { ids: /^glm-(4\.7|4\.5|4\.6v)-flash$/, path: /\/api\/paas\/v4\/?$/ },
  mayTrain: false,
};
