// The row that OpenRouter defined and Kilo extends.
import type { ServiceProfile } from "@pi-thrift/quota/services";
import * as v from "valibot";
import type { Listing } from "../listing.ts";
import {
  amountOf,
  chargeIn,
  chatModel,
  Fields,
  Id,
  kindOf,
  lenient,
  priceOf,
  Strings,
  startOfDay,
  Text,
  Tokens,
} from "./fields.ts";

export const GatewayRow = v.object({
  id: Id,
  name: lenient(Text),
  pricing: lenient(Fields),
  context_length: lenient(Tokens),
  top_provider: lenient(
    v.object({ context_length: lenient(Tokens), max_completion_tokens: lenient(Tokens) }),
  ),
  architecture: lenient(
    v.object({ input_modalities: lenient(Strings), output_modalities: lenient(Strings) }),
  ),
  supported_parameters: lenient(Strings),
  expiration_date: v.optional(v.unknown()),
});
type GatewayRow = v.InferOutput<typeof GatewayRow>;

export function gatewayModel(row: GatewayRow, service: ServiceProfile, reason: string): Listing {
  const { top_provider: top, supported_parameters: parameters = [], expiration_date: end } = row;
  const tools = parameters.includes("tools");
  const windows = [row.context_length, top?.context_length].filter((each) => each !== undefined);
  return {
    ...chatModel(row.id, service, reason),
    name: row.name || row.id,
    kind: kindOf(row.id, tools, row.architecture?.output_modalities),
    price: priceOf(row.pricing),
    contextTokens: windows.length > 0 ? Math.min(...windows) : undefined,
    outputTokens: top?.max_completion_tokens,
    tools,
    images: row.architecture?.input_modalities?.includes("image") ?? false,
    thinks: parameters.includes("reasoning"),
    retiresAtMs: typeof end === "string" ? startOfDay(end.slice(0, 10)) : undefined,
  };
}

/** What speaks against a row that the service marks free. */
export function doubtAbout(row: GatewayRow, model: Listing, name: string): string | undefined {
  const { pricing, expiration_date: end } = row;
  const charge = chargeIn(pricing);
  if (charge) return `${name} marks it free, but ${charge}.`;
  const priced = amountOf(pricing?.prompt) === 0 && amountOf(pricing?.completion) === 0;
  if (!priced) return `${name} marks it free, but does not give its token prices.`;
  return end && model.retiresAtMs === undefined ? "Its expiry date cannot be read." : undefined;
}
