// All that is known of one service: its sources' rows, the models judged from them, and what changed.
import * as v from "valibot";
import { Listing } from "../listing.ts";

/** Within what `Date` can show. */
export const Moment = v.pipe(v.number(), v.minValue(0), v.maxValue(1e14));

export const Source = v.object({
  /** As the service last gave them. */
  rows: v.array(v.unknown()),
  /** When that was. Unset if it never has. */
  readAtMs: v.optional(Moment),
  viaSnapshot: v.optional(v.boolean()),
  /** The last attempt, if it failed. The rows are then stale. */
  failure: v.optional(v.object({ atMs: Moment, why: v.string() })),
});
export type Source = v.InferOutput<typeof Source>;

const Change = v.object({
  atMs: Moment,
  id: v.string(),
  of: v.picklist(["state", "price"]),
  /** Unset for a model that is new. */
  from: v.optional(v.string()),
  to: v.string(),
  /** Whether the model was free before or after. */
  free: v.boolean(),
});
export type Change = v.InferOutput<typeof Change>;

export const Dossier = v.object({
  judgedAtMs: Moment,
  sources: v.record(v.string(), Source),
  oddRows: v.number(),
  models: v.array(Listing),
  /** Oldest first. */
  history: v.array(Change),
});
export type Dossier = v.InferOutput<typeof Dossier>;

/** One attempt to read a source. "invalid" means that it answered, with something unusable. */
export type Reading =
  | { kind: "rows"; atMs: number; rows: unknown[]; viaSnapshot?: boolean }
  | { kind: "down" | "invalid"; atMs: number; why: string };

export type Readings = Record<string, Reading>;
