// What a list reader gives, and the readers of fields that they share.

import { THINKING_LEVELS, type ThinkingLevel } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import * as v from "valibot";
import type { Listing } from "../listing.ts";

/**
 * Takes each source's rows, of which one that has never been read has none. `oddRows` counts those
 * that could not be tied to a model.
 */
export type ListReader = (rows: Record<string, unknown[]>) => {
  models: Listing[];
  oddRows: number;
};

/** A field that is absent or malformed is unknown. It costs the field, not the row. */
export function lenient<Value>(
  schema: v.GenericSchema<unknown, Value>,
): v.OptionalSchema<v.GenericSchema<unknown, Value | undefined>, undefined> {
  return v.optional(v.fallback(v.optional(schema), undefined));
}

/** Ids go into requests, names and screens unaltered, so only visible ASCII will do. */
export const Id = v.pipe(v.string(), v.regex(/^[!-~]{1,200}$/));
export const Text = v.pipe(
  v.string(),
  v.transform((text) => plainLine(text.slice(0, 1000), 120)),
);
export const Strings = v.array(v.string());
/** Zero stands for "does not apply". */
export const Tokens = v.pipe(v.number(), v.safeInteger(), v.minValue(1));
/** "auto" and "default" are choices of our own. */
export const ModeName = v.pipe(v.string(), v.regex(/^(?!(auto|default)$)[\w.-]{1,32}$/));
export const MAX_MODES = 32;

export function validRows<Row>(schema: v.GenericSchema<unknown, Row>, rows: unknown[]): Row[] {
  return rows.flatMap((row) => {
    const parsed = v.safeParse(schema, row);
    return parsed.success ? [parsed.output] : [];
  });
}

/** Undefined for anything but a plain number: `Number` would read "" and [] as zero. */
export function amountOf(price: unknown): number | undefined {
  if (typeof price === "number") return price;
  const plain =
    typeof price === "string" && /^-?\d{1,40}(\.\d{1,40})?(e[+-]?\d{1,2})?$/i.test(price);
  return plain ? Number(price) : undefined;
}

/** Dollars for a million tokens in and out, such as "$3/$15". */
export function priceOf(pricing: Record<string, unknown> | undefined): string {
  const parts = [pricing?.prompt, pricing?.completion].map(amountOf).map((amount) => {
    if (amount === undefined) return "?";
    return amount < 0 ? "varies" : `$${Number((amount * 1e6).toPrecision(6))}`;
  });
  return parts.join("/");
}

/** The start of a "YYYY-MM-DD" day in UTC, or undefined if there is no such day. */
export function startOfDay(day: string): number | undefined {
  const atMs = Date.parse(`${day}T00:00:00Z`);
  return !Number.isNaN(atMs) && new Date(atMs).toISOString().startsWith(day) ? atMs : undefined;
}

export function levelOf(effort: string | undefined): ThinkingLevel | undefined {
  return effort === "none" ? "off" : THINKING_LEVELS.find((level) => level === effort);
}

/** No field marks a classifier, so here a name counts. It can only keep a model out of chat. */
export function isClassifier(id: string, tools: boolean): boolean {
  if (/content-safety|safeguard|moderation/i.test(id)) return true;
  return !tools && /guard|shield|safety|classif|rerank/i.test(id);
}

export function unverified(model: Listing, reason: string): Listing {
  return { ...model, verdict: "unverified", reason };
}

/** One listing for each id. A model that is listed twice, differently, has conflicting evidence. */
export function distinct(models: Listing[]): Listing[] {
  const byId = new Map<string, Listing>();
  for (const model of models) {
    const twin = byId.get(model.id);
    if (!twin) byId.set(model.id, model);
    else if (twin.verdict !== model.verdict || twin.retiresAtMs !== model.retiresAtMs) {
      byId.set(model.id, unverified(twin, "It is listed more than once, and the rows disagree."));
    }
  }
  return [...byId.values()];
}
