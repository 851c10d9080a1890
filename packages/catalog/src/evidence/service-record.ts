// All that is known of one service: its sources' rows, the models judged from them, and what changed.
import * as v from "valibot";
import { Listing } from "../listing.ts";
import { Scores } from "../ranking/scores.ts";

/** Within what `Date` can show. */
export const Timestamp = v.pipe(v.number(), v.minValue(0), v.maxValue(1e14));

export const SourceRecord = v.object({
  /** As the service last gave them. */
  rows: v.array(v.unknown()),
  /** When that was. Unset if it never has. */
  readAtMs: v.optional(Timestamp),
  viaSnapshot: v.optional(v.boolean()),
  /** The last attempt, if it failed. The rows are then stale. */
  failure: v.optional(v.object({ atMs: Timestamp, why: v.string() })),
});
export type SourceRecord = v.InferOutput<typeof SourceRecord>;

const ModelChange = v.object({
  atMs: Timestamp,
  id: v.string(),
  of: v.picklist(["state", "price"]),
  /** Unset for a model that is new. */
  from: v.optional(v.string()),
  to: v.string(),
  /** Whether the model was free before or after. */
  free: v.boolean(),
});
export type ModelChange = v.InferOutput<typeof ModelChange>;

export const ServiceRecord = v.object({
  judgedAtMs: Timestamp,
  sources: v.record(v.string(), SourceRecord),
  oddRows: v.number(),
  models: v.array(Listing),
  scores: v.optional(Scores),
  /** Oldest first. */
  history: v.array(ModelChange),
});
export type ServiceRecord = v.InferOutput<typeof ServiceRecord>;

/** One attempt to read a source. "invalid" means that it answered, with something unusable. */
export type SourceResult =
  | { kind: "rows"; atMs: number; rows: unknown[]; viaSnapshot?: boolean }
  | { kind: "down" | "invalid"; atMs: number; why: string };

export type SourceResults = Record<string, SourceResult>;
