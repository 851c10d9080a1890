// What a member costs and whether consent lets it be used, as the screens word it.
import { isLocalModel } from "@pi-thrift/core";
import type { Connection, Lookup } from "../connections.ts";
import { billingAdvice, describePrice } from "../consent/prices.ts";
import { billingOf, type Consent, isFreeWithKey, trainingBlock } from "../consent/rules.ts";
import type { Pool } from "../settings.ts";
import { type PageLine, warning } from "./page.ts";

/** A few words, for a row of a list. */
export function describeCost(connection: Connection, consent: Consent): string {
  const { model, free } = connection;
  const billing = billingOf(connection, consent);
  if (billing === "none") return "free on your key";
  if (billing !== "unbillable") return describePrice(model, "per M");
  if (isLocalModel(model)) return "local";
  return free || isFreeWithKey(model) ? "free" : "your plan";
}

/** For a row of a list: only what stands between the member and free use. */
export function describeCaveat(connection: Connection, consent: Consent): string | undefined {
  if (trainingBlock(connection, consent)) return "skipped: may train";
  const billing = billingOf(connection, consent);
  const charges = billing === "allowed" || billing === "unanswered";
  return charges ? describeCost(connection, consent) : undefined;
}

/** The members that only an answer in `billing` stands in the way of. */
export function unanswered({ members }: Pool, lookup: Lookup, consent: Consent): Connection[] {
  return members
    .flatMap(({ model }) => lookup(model) ?? [])
    .filter((each) => each.signedIn && !trainingBlock(each, consent))
    .filter((each) => billingOf(each, consent) === "unanswered");
}

export function adviceLines(pool: Pool, lookup: Lookup, consent: Consent): PageLine[] {
  const providers = unanswered(pool, lookup, consent).map(({ model }) => model.provider);
  const text = billingAdvice(providers, consent);
  return text ? [warning(text)] : [];
}
