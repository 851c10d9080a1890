// What a list reader gives, and the readers of fields that they share.

import { THINKING_LEVELS, type ThinkingLevel } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import type { ServiceProfile } from "@pi-thrift/quota/services";
import * as v from "valibot";
import type { Listing } from "../listing.ts";
import type { Scores } from "../ranking/scores.ts";

const NOT_CHARGES = new Set(["discount", "currency", "currency_unit"]);

/**
 * Takes each source's rows, of which one that has never been read has none. `oddRows` counts those
 * that could not be tied to a model.
 */
export type ListReader = (rows: Record<string, unknown[]>) => {
  models: Listing[];
  oddRows: number;
  scores?: Scores;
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
export const Fields = v.record(v.string(), v.unknown());
export const Score = v.pipe(v.number(), v.finite(), v.minValue(0));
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

/** The first price that is not plainly zero, such as "its image price is above zero". */
export function chargeIn(pricing: Record<string, unknown> = {}): string | undefined {
  for (const [key, price] of Object.entries(pricing)) {
    const amount = amountOf(price);
    if (amount === 0 || price === null || NOT_CHARGES.has(key)) continue;
    const problem = amount === undefined ? "unreadable" : amount < 0 ? "not fixed" : "above zero";
    return `its ${plainLine(key, 40)} price is ${problem}`;
  }
  return undefined;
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

export function kindOf(id: string, tools: boolean, outputs = ["text"]): Listing["kind"] {
  if (outputs.includes("image")) return "image";
  if (outputs.includes("audio")) return "speech";
  if (outputs.some((output) => output.startsWith("embed"))) return "embedding";
  if (!outputs.includes("text")) return "other";
  return isClassifier(id, tools) ? "classifier" : "chat";
}

/** A free chat model of which only the service's profile is known. A reader adds what its row says. */
export function chatModel(id: string, service: ServiceProfile, reason: string): Listing {
  return {
    id,
    name: id,
    kind: "chat",
    verdict: "free",
    reason,
    price: priceOf(undefined),
    api: "openai-completions",
    tools: false,
    images: false,
    thinks: false,
    modes: [],
    mayTrain: service.mayTrain,
    allowances: service.allowances ?? [],
  };
}

export function paid(model: Listing, reason: string): Listing {
  return { ...model, verdict: "paid", reason, allowances: [] };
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

/** The reader of a list in which each row is one model. */
export function eachRow<Row>(
  schema: v.GenericSchema<unknown, Row>,
  listing: (row: Row) => Listing,
): ListReader {
  return ({ list = [] }) => {
    const rows = validRows(schema, list);
    return { models: distinct(rows.map(listing)), oddRows: list.length - rows.length };
  };
}
