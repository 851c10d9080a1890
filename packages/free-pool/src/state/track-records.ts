// How each member has done for this user: counts and times, and no text.
import { type StateFile, stateFile } from "@pi-thrift/extension-kit/state";
import * as v from "valibot";

export const TRACK_RECORDS_FILE = "free-pool-replies.json";
/** Past this many replies the counts are halved, so that a model that has changed is seen to. */
const MAX_REPLIES = 400;
const MAX_MODELS = 500;

const Count = v.optional(v.pipe(v.number(), v.minValue(0)), 0);
const TrackRecord = v.object({
  good: Count,
  mended: Count,
  lost: Count,
  edits: Count,
  failedEdits: Count,
  passedSteps: Count,
  failedSteps: Count,
  /** Of the good and mended replies. */
  outputTokens: Count,
  durationMs: Count,
});
export type TrackRecord = v.InferOutput<typeof TrackRecord>;

const TrackRecords = v.object({ models: v.record(v.string(), TrackRecord) });
export type TrackRecords = v.InferOutput<typeof TrackRecords>;

export function trackRecordsFile(path: string): StateFile<TrackRecords> {
  const initial = (): TrackRecords => ({ models: {} });
  return stateFile({ path, version: 1, schema: TrackRecords, initial, fsync: false });
}

export function repliesIn({ good, mended, lost }: TrackRecord): number {
  return good + mended + lost;
}

export function addTo({ models }: TrackRecords, model: string, more: Partial<TrackRecord>): void {
  const record = models[model] ?? v.parse(TrackRecord, {});
  const share = repliesIn(record) >= MAX_REPLIES ? 0.5 : 1;
  for (const key of Object.keys(record) as (keyof TrackRecord)[]) {
    record[key] = Math.round(record[key] * share + (more[key] ?? 0));
  }
  // Keys stay in order of use, so that the models forgotten are the longest unused.
  delete models[model];
  models[model] = record;
  for (const old of Object.keys(models).slice(0, -MAX_MODELS)) delete models[old];
}
