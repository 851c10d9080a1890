// Requesty's list format. The evidence is a zero for both token prices, at every length of prompt.
import { SECOND_MS } from "@pi-thrift/core";
import { isRouter, type ServiceProfile } from "@pi-thrift/quota/services";
import * as v from "valibot";
import type { Listing } from "../listing.ts";
import {
  amountOf,
  chargeIn,
  chatModel,
  eachRow,
  Id,
  kindOf,
  type ListReader,
  lenient,
  paid,
  priceOf,
  startOfDay,
  Text,
  Tokens,
  unverified,
} from "./fields.ts";

const Row = v.looseObject({
  id: Id,
  api: lenient(Text),
  context_window: lenient(Tokens),
  max_output_tokens: lenient(Tokens),
  supports_tool_calling: lenient(v.boolean()),
  supports_vision: lenient(v.boolean()),
  supports_reasoning: lenient(v.boolean()),
  data_used_for_training: lenient(v.boolean()),
});
type Row = v.InferOutput<typeof Row>;

/** `pricing` has an entry for each length of prompt. */
function chargeOf(row: Row): string | undefined {
  const tiers = [row.pricing].flat().flatMap((each) => Object.entries(Object(each)));
  const own = Object.entries(row).filter(([key]) => key.endsWith("_price"));
  return [...own, ...tiers.filter(([key]) => !key.endsWith("_threshold"))]
    .map(([key, price]) => chargeIn({ [key.replace(/_price$/, "")]: price }))
    .find(Boolean);
}

/** Its form is not documented: a day, or seconds as in `created`. */
function endOf({ retires }: Row): number | undefined {
  if (typeof retires === "string") return startOfDay(retires.slice(0, 10));
  return typeof retires === "number" && retires > 0 && retires < 1e11
    ? retires * SECOND_MS
    : undefined;
}

function listing(row: Row, service: ServiceProfile): Listing {
  const { id, api = "chat", supports_tool_calling: tools = false } = row;
  const model: Listing = {
    ...chatModel(id, service, `Every price that ${service.name} lists for it is zero.`),
    kind: api === "chat" ? kindOf(id, tools) : "other",
    price: priceOf({ prompt: row.input_price, completion: row.output_price }),
    contextTokens: row.context_window,
    outputTokens: row.max_output_tokens,
    tools,
    images: row.supports_vision ?? false,
    thinks: row.supports_reasoning ?? false,
    mayTrain: row.data_used_for_training,
    retiresAtMs: endOf(row),
  };
  const charge = chargeOf(row);
  if (charge) return paid(model, `At ${service.name}, ${charge}.`);
  if (amountOf(row.input_price) !== 0 || amountOf(row.output_price) !== 0) {
    return unverified(model, `${service.name} does not give its token prices.`);
  }
  if (isRouter(id) || id.startsWith("policy/")) {
    return unverified(model, "It is a router, and costs what the model that it picks does.");
  }
  const undated = row.retires && model.retiresAtMs === undefined;
  return undated ? unverified(model, "Its date of retirement cannot be read.") : model;
}

export function requestyReader(service: ServiceProfile): ListReader {
  return eachRow(Row, (row) => listing(row, service));
}
