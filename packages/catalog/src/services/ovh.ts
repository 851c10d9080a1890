import * as v from "valibot";
import { List, type Service, validRows } from "./service.ts";

const ListRow = v.object({
  id: v.string(),
  context_length: v.number(),
  max_completion_tokens: v.number(),
});

const Lane = v.object({ rate_limit_value: v.pipe(v.number(), v.gtValue(0)) });

const AnonymousChatRow = v.object({
  name: v.string(),
  category_v2: v.literal("Text Generation"),
  metadata: v.object({
    usage_information: v.object({
      rate_limit: v.object({ rate_limit_api_anonymous: v.pipe(v.array(Lane), v.nonEmpty()) }),
    }),
  }),
});

export const ovh: Service = {
  provider: "free-ovh",
  name: "OVHcloud",
  addresses: ({ services: { ovh } }) =>
    ovh ? { baseUrl: ovh.baseUrl, sources: [`${ovh.baseUrl}/models`, ovh.catalogUrl] } : undefined,
  offers([list, catalog]) {
    const anonymous = new Set(validRows(AnonymousChatRow, catalog).map((row) => row.name));
    return validRows(ListRow, v.parse(List, list).data)
      .filter((row) => anonymous.has(row.id))
      .map((row) => ({
        id: row.id,
        contextWindow: row.context_length,
        maxTokens: row.max_completion_tokens,
      }));
  },
};
