// Whether a member can be billed or may train on prompts, and what the user has said about that.
import type { Api, Model } from "@mariozechner/pi-ai";
import { isLocalModel, isLoopback } from "@pi-thrift/core";
import type { Policy } from "@pi-thrift/extension-kit/policy";
import { isRouter, serviceOf } from "@pi-thrift/quota/services";
import type { Connection } from "../connections.ts";

export interface Consent extends Pick<Policy, "billing" | "training"> {
  /** The file in which `billing` is answered. */
  path: string;
}

/** "unbillable" needs no answer. "none" and "allowed" are the user's answers for the provider. */
export type Billing = "unbillable" | "unanswered" | Policy["billing"][string];

export function isPriced({ cost }: Model<Api>): boolean {
  return [cost, ...(cost.tiers ?? [])].some(
    ({ input, output, cacheRead, cacheWrite }) => input || output || cacheRead || cacheWrite,
  );
}

export function priceVaries({ id, cost }: Model<Api>): boolean {
  return isRouter(id) || cost.input < 0 || cost.output < 0;
}

/** Whether the service itself says that this model costs nothing. */
export function isFreeWithKey(model: Model<Api>): boolean {
  const free = serviceOf(model)?.free;
  return free?.ids.test(model.id) === true && (free.path?.test(model.baseUrl) ?? true);
}

function canBeBilled({ model, free }: Connection): boolean {
  if (free) return false;
  // A known service's router bills from any address, even one that looks like a local server's.
  if (priceVaries(model) && serviceOf(model)) return true;
  if (isLocalModel(model)) return false;
  if (isPriced(model) || priceVaries(model)) return true;
  // Pi also says zero when it does not know.
  return serviceOf(model) ? !isFreeWithKey(model) : !isLoopback(model.baseUrl);
}

export function billingOf(connection: Connection, { billing }: Consent): Billing {
  if (!canBeBilled(connection)) return "unbillable";
  const { provider } = connection.model;
  return (Object.hasOwn(billing, provider) && billing[provider]) || "unanswered";
}

/** Undefined where the service does not say. */
export function mayTrain({ model, free }: Connection): boolean | undefined {
  if (free) return free.mayTrain;
  return isLocalModel(model) ? false : serviceOf(model)?.mayTrain;
}

/** Why `"training": "never"` keeps requests from this member, if it does. */
export function trainingBlock(connection: Connection, { training }: Consent): string | undefined {
  const trains = training === "never" && mayTrain(connection);
  if (trains === false) return undefined;
  const fact = trains ? "may train on prompts" : "does not say whether it trains on prompts";
  return `${fact}, and "training" is "never"`;
}
