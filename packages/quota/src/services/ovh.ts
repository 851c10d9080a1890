import type { ServiceProfile } from "./profile.ts";

export const ovh: ServiceProfile = {
  id: "ovh",
  name: "OVHcloud",
  baseUrl: "https://oai.endpoints.kepler.ai.cloud.ovh.net/v1",
  // It says that it neither stores nor shares what it is sent.
  mayTrain: false,
  // Its catalog gives each model's allowance, which has been two requests a minute.
  pool: { defaultWeight: 2, maxWeight: 2 },
  catalog: {
    shortName: "OVH",
    listFormat: "ovh",
    documents: {
      catalog: {
        url: "https://catalog.endpoints.ai.ovh.net/rest/v1/models_v2",
        description: "OVHcloud's catalog, which documents the anonymous lanes.",
      },
    },
    paced: true,
  },
};
