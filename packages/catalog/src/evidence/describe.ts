// Evidence in words, the same on every screen, in errors and on the published page.
import type { Allowance } from "@pi-thrift/core";
import { formatCount, formatDuration, formatMoment, plural } from "@pi-thrift/extension-kit";
import type { Listing, ModelState, RecentFailure } from "../listing.ts";
import type { ModelChange, ServiceRecord, SourceRecord } from "./service-record.ts";

export function day(atMs: number): string {
  return new Date(atMs).toISOString().slice(0, 10);
}

export function yesNo(value: boolean | undefined): string {
  return value === undefined ? "?" : value ? "yes" : "no";
}

export function tokens(count: number | undefined): string {
  return count === undefined ? "?" : formatCount(count);
}

export function describeThinking({ modes, thinks }: Listing): string {
  return modes.map(({ name }) => name).join(", ") || (thinks ? "yes, with no modes" : "no");
}

export function describeAllowance(allowance: Allowance): string {
  const { requests, tokens: limit, windowMs, scope } = allowance;
  const size = limit ? ` and ${limit.toLocaleString("en")} tokens` : "";
  const whose = scope === "model" ? "for this model" : "shared by all the service's models";
  return `${plural(requests, "request")}${size} in ${formatDuration(windowMs)}, ${whose}`;
}

/** Why the model is in that state, as a sentence. */
export function explainState(model: Listing, state: ModelState, failure?: RecentFailure): string {
  const { retiresAtMs = 0, missingSinceMs = 0 } = model;
  switch (state) {
    case "free":
    case "paid":
    case "unverified":
      return model.reason;
    case "deprecated":
      return `It works until it retires on ${day(retiresAtMs)}.`;
    case "retired":
      return `It was retired on ${day(retiresAtMs)}.`;
    case "missing":
      return `It has been missing from the service's list since ${day(missingSinceMs)}.`;
    case "unsupported":
      return model.unsupported ?? "";
    case "failing":
      return `Its last request failed (${failure?.why}). It is still offered.`;
    case "withdrawn":
      return `The service refused it as paid or unknown (${failure?.why}).`;
    default:
      return `It is not a chat model (its kind is ${state}).`;
  }
}

export function describeChange({ of, from, to }: ModelChange): string {
  if (from === undefined) return `listed as ${to}`;
  return `${of === "price" ? "price " : ""}${from} → ${to}`;
}

function describeSource(source: SourceRecord, now: number): string {
  const { rows, readAtMs, viaSnapshot, failure } = source;
  const read =
    readAtMs === undefined
      ? "never read"
      : `${plural(rows.length, "row")}, read ${formatMoment(readAtMs, now)}${viaSnapshot ? " (snapshot)" : ""}`;
  if (!failure) return read;
  const stale = readAtMs === undefined ? "" : "stale, ";
  return `${stale}${read}; failed ${formatMoment(failure.atMs, now)} (${failure.why})`;
}

/** A line for each of the service's sources, and one for rows that were left out. */
export function describeSources({ sources, oddRows }: ServiceRecord, now: number): string[] {
  return [
    ...Object.entries(sources).map(([name, source]) => `${name}: ${describeSource(source, now)}`),
    ...(oddRows > 0 ? [`${plural(oddRows, "unreadable row")} left out`] : []),
  ];
}
