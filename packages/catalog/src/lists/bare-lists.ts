// The lists that give only ids. What is free, and what answers, has to come from elsewhere.
import { bundledModels } from "@pi-thrift/extension-kit/pi/adapters";
import { type ServiceProfile, ZAI_FREE_IDS } from "@pi-thrift/quota/services";
import * as v from "valibot";
import type { Listing } from "../listing.ts";
import { chatModel, eachRow, Id, type ListReader, paid, unverified } from "./fields.ts";

const Row = v.object({ id: Id });
/** The least of Z.ai's free models. */
const ZAI_SIZE = { contextTokens: 128_000, outputTokens: 16_384 };

/** Most ids in NIM's list answer 404, so a model must also be one that Pi ships for it. */
export async function nvidiaReader(service: ServiceProfile): Promise<ListReader> {
  const known = await bundledModels(service.id);
  return eachRow(Row, ({ id }) => {
    const reason = `${service.name} cannot bill for tokens, and Pi knows this model to answer.`;
    const model = chatModel(id, service, reason);
    const bundled = known.get(id);
    if (!bundled)
      return unverified(model, `${service.name} lists it, but it is not known to answer.`);
    return {
      ...model,
      name: bundled.name,
      contextTokens: bundled.contextWindow,
      outputTokens: bundled.maxTokens,
      tools: true,
      images: bundled.input.includes("image"),
      thinks: bundled.reasoning,
    };
  });
}

export function zaiReader(service: ServiceProfile): ListReader {
  function listing(id: string): Listing {
    const model = chatModel(id, service, `${service.name}'s pricing page lists it as free.`);
    return ZAI_FREE_IDS.includes(id)
      ? {
          ...model,
          ...ZAI_SIZE,
          price: "$0/$0",
          tools: true,
          images: /\dv-/.test(id),
          thinks: true,
        }
      : paid(model, `It is not one of ${service.name}'s free models.`);
  }
  const readList = eachRow(Row, ({ id }) => listing(id));
  return (rows) => {
    const { models, oddRows } = readList(rows);
    // A list that names no free model at all is taken to be of the paid ones only.
    const omitsFree = models.length > 0 && models.every(({ verdict }) => verdict === "paid");
    return { models: omitsFree ? [...ZAI_FREE_IDS.map(listing), ...models] : models, oddRows };
  };
}
