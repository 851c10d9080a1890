import { DAY_MS } from "@pi-thrift/core";
import type { ServiceProfile } from "./profile.ts";

export const ZAI_FREE_IDS = ["glm-4.7-flash", "glm-4.5-flash", "glm-4.6v-flash"];

export const zai: ServiceProfile = {
  id: "zai",
  name: "Z.ai",
  baseUrl: "https://api.z.ai/api/paas/v4",
  keyVariable: "ZAI_API_KEY",
  // The paid Coding Plan is at another path of the same host.
  free: {
    ids: new RegExp(`^(${ZAI_FREE_IDS.join("|").replaceAll(".", "\\.")})$`),
    path: /\/api\/paas\/v4\/?$/,
  },
  // Reported by its users, and not documented.
  allowances: [{ requests: 1000, windowMs: DAY_MS, scope: "provider" }],
  mayTrain: false,
  catalog: {
    shortName: "Z.ai",
    listFormat: "zai",
    paced: true,
    key: { url: "https://z.ai/manage-apikey/apikey-list" },
  },
};
