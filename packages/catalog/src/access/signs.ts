// What a response shows of the key that it was sent with.
import { readErrorBody } from "@pi-thrift/quota/refusals/error-body";
import { type ErrorResponse, readRefusal } from "@pi-thrift/quota/refusals/refusal";
import type { CatalogService } from "../services.ts";
import type { Stop } from "./stops.ts";

/** Give a `body` only for a request that failed: a model's reply may speak of any plan. */
export function causeToStop(
  { catalog: { paidSigns } }: CatalogService,
  response: ErrorResponse,
  now: number,
): Stop["cause"] | undefined {
  const { above = {}, words } = paidSigns ?? {};
  const { headers = {} } = response;
  if (Object.entries(above).some(([name, most]) => Number(headers[name]) > most))
    return "paid-plan";
  if (response.body === undefined) return undefined;
  const { kind, wide } = readRefusal(response, now);
  const { messages, codes, violations } = readErrorBody(response.body);
  // Outside a stream the whole body is the service's, with fields that `readErrorBody` passes over.
  const whole = Number(response.status) >= 400 ? response.body : "";
  const said = [whole, ...messages, ...codes, ...violations.map(({ id }) => id)].join("\n");
  // A complaint about the request may quote it.
  if (kind !== "bad-request" && words?.test(said)) return "paid-plan";
  return kind === "auth" && wide ? "refused" : undefined;
}
