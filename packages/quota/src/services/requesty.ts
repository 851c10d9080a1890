import { DAY_MS, MINUTE_MS } from "@pi-thrift/core";
import type { ServiceProfile } from "./profile.ts";

export const requesty: ServiceProfile = {
  id: "requesty",
  name: "Requesty",
  baseUrl: "https://router.requesty.ai/v1",
  keyVariable: "REQUESTY_API_KEY",
  allowances: [
    { requests: 20, windowMs: MINUTE_MS, scope: "provider" },
    { requests: 200, windowMs: DAY_MS, scope: "provider" },
  ],
  catalog: {
    shortName: "Req",
    listFormat: "requesty",
    paced: true,
    key: { url: "https://app.requesty.ai/sign-up", publicList: true },
  },
};
