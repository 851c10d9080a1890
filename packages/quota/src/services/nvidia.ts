import { MINUTE_MS } from "@pi-thrift/core";
import type { ServiceProfile } from "./profile.ts";

export const nvidia: ServiceProfile = {
  id: "nvidia",
  name: "NVIDIA NIM",
  baseUrl: "https://integrate.api.nvidia.com/v1",
  keyVariable: "NVIDIA_API_KEY",
  free: { ids: /./ },
  allowances: [{ requests: 40, windowMs: MINUTE_MS, scope: "provider" }],
  mayTrain: true,
  catalog: {
    shortName: "NIM",
    listFormat: "nvidia",
    paced: true,
    key: { url: "https://build.nvidia.com", publicList: true },
    terms: "NVIDIA's terms allow testing and evaluation only.",
    reportedPerDay: 10_000,
  },
  refusals: [
    {
      words: /degraded function|worker local total request limit/,
      kind: "overloaded",
      example: [400, "DEGRADED function cannot be invoked"],
    },
    {
      words: /not found for account/,
      kind: "model-gone",
      example: [400, "Not found for account 'a'"],
    },
    {
      words: /max (completion )?tokens must be at least 1, got -/,
      kind: "context-overflow",
      example: [400, "max_tokens must be at least 1, got -7"],
    },
  ],
};
