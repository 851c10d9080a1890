import * as v from "valibot";
import type { CatalogSettings } from "../settings.ts";

/** A chat model with evidence that it is free. */
export interface Offer {
  id: string;
  contextWindow: number;
  maxTokens: number;
}

export interface Service {
  provider: string;
  name: string;
  /** Undefined when the user has left the service out. */
  addresses(settings: CatalogSettings): { baseUrl: string; sources: string[] } | undefined;
  /** Judges the bodies of `sources`, in that order. */
  offers(bodies: unknown[]): Offer[];
}

/** One odd row costs that row, not the list. */
export function validRows<Row>(schema: v.GenericSchema<unknown, Row>, rows: unknown): Row[] {
  return v.parse(v.array(v.unknown()), rows).flatMap((row) => {
    const parsed = v.safeParse(schema, row);
    return parsed.success ? [parsed.output] : [];
  });
}

export const List = v.object({ data: v.unknown() });
