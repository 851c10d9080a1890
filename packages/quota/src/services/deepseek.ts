import type { ServiceProfile } from "./profile.ts";

export const deepseek: ServiceProfile = {
  id: "deepseek",
  name: "DeepSeek",
  keyVariable: "DEEPSEEK_API_KEY",
  quirks: { "needs-reasoning": /api\.deepseek\.com|deepseek-v[4-9]/i },
};
