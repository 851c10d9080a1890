// Brings a record up to date. The extension and the publisher both decide by this.
import { DAY_MS } from "@pi-thrift/core";
import { type Listing, stateOf } from "../listing.ts";
import type { ListReader } from "../lists/fields.ts";
import type {
  ModelChange,
  ServiceRecord,
  SourceRecord,
  SourceResult,
  SourceResults,
} from "./service-record.ts";

export const MAX_CHANGES = 1000;
export const MAX_MISSING = 500;
const KEEP_MISSING_MS = 90 * DAY_MS;

function nextSource(
  last: SourceRecord | undefined,
  result: SourceResult,
  now: number,
): SourceRecord {
  if (result.kind !== "rows") {
    return { rows: [], ...last, failure: { atMs: result.atMs, why: result.why } };
  }
  // A snapshot may be older than what was read directly. A time still to come is a clock's mistake.
  const { readAtMs = 0 } = last ?? {};
  if (last && readAtMs > result.atMs && readAtMs <= now) return last;
  return { rows: result.rows, readAtMs: result.atMs, viaSnapshot: result.viaSnapshot };
}

function missingFrom(listed: Listing[], known: Listing[], now: number): Listing[] {
  const ids = new Set(listed.map(({ id }) => id));
  return known
    .filter(({ id }) => !ids.has(id))
    .map((model) => ({ ...model, missingSinceMs: model.missingSinceMs ?? now }))
    .filter(({ missingSinceMs }) => now - missingSinceMs < KEEP_MISSING_MS)
    .sort((a, b) => b.missingSinceMs - a.missingSinceMs)
    .slice(0, MAX_MISSING);
}

function withLastWindow(model: Listing, last: ServiceRecord | undefined): Listing {
  const old = model.windowAssumed && last?.models.find(({ id }) => id === model.id);
  return old
    ? { ...model, contextTokens: old.contextTokens, outputTokens: old.outputTokens }
    : model;
}

function changesSince(last: ServiceRecord, models: Listing[], now: number): ModelChange[] {
  const known = new Map(last.models.map((model) => [model.id, model]));
  return models.flatMap((model) => {
    const old = known.get(model.id);
    const free = model.verdict === "free" || old?.verdict === "free";
    const change = { atMs: now, id: model.id, free };
    const from = old && stateOf(old, last.judgedAtMs);
    const changes: ModelChange[] = [{ ...change, of: "state", from, to: stateOf(model, now) }];
    if (old) changes.push({ ...change, of: "price", from: old.price, to: model.price });
    return changes.filter((each) => each.from !== each.to);
  });
}

/** Paid models change far more often, so theirs are the first changes to be forgotten. */
function bounded(history: ModelChange[]): ModelChange[] {
  let excess = history.length - MAX_CHANGES;
  return history.filter(({ free }) => free || excess-- <= 0).slice(-MAX_CHANGES);
}

/** A source that failed keeps its last rows, and everything is judged afresh from what is held. */
export function updateRecord(
  last: ServiceRecord | undefined,
  results: SourceResults,
  readList: ListReader,
  now: number,
): ServiceRecord {
  const sources = Object.entries(results).map(
    ([name, result]) => [name, nextSource(last?.sources[name], result, now)] as const,
  );
  const {
    models: read,
    oddRows,
    scores,
  } = readList(Object.fromEntries(sources.map(([name, { rows }]) => [name, rows])));
  const listed = read.map((model) => withLastWindow(model, last));
  const models = [...listed, ...missingFrom(listed, last?.models ?? [], now)];
  // The first sight of a service is not a change.
  const seen = last && Object.values(last.sources).every(({ readAtMs }) => readAtMs !== undefined);
  const history = seen ? bounded([...last.history, ...changesSince(last, models, now)]) : [];
  return {
    judgedAtMs: now,
    sources: Object.fromEntries(sources),
    oddRows,
    models,
    scores,
    history,
  };
}
