// The published snapshot, latest.json. It holds no address, and Pi takes only raw rows from it.

import { createHash } from "node:crypto";
import { MINUTE_MS, UserError } from "@pi-thrift/core";
import { parseJson } from "@pi-thrift/extension-kit";
import { check } from "@pi-thrift/extension-kit/check";
import * as v from "valibot";
import {
  type ServiceRecord,
  SourceRecord,
  type SourceResults,
  Timestamp,
} from "../evidence/service-record.ts";
import type { CatalogService } from "../services.ts";
import { readRows } from "./sources.ts";

const VERSION = 1;
const MAX_AGE_MS = 45 * MINUTE_MS;
const CLOCK_SKEW_MS = 5 * MINUTE_MS;

/** All that Pi reads of a service. The publisher's own verdicts are left behind. */
export const SnapshotEntry = v.object({ sources: v.record(v.string(), SourceRecord) });
type SnapshotEntry = v.InferOutput<typeof SnapshotEntry>;

const Envelope = v.object({
  version: v.literal(VERSION),
  generatedAtMs: Timestamp,
  digest: v.string(),
  services: v.unknown(),
});

/** A snapshot has only the lists that anyone can read. */
export function isPublished({ catalog: { key, server } }: CatalogService): boolean {
  return !server && (!key || key.publicList === true);
}

function digestOf(generatedAtMs: number, services: unknown): string {
  const content = JSON.stringify({ generatedAtMs, services });
  return `sha256:${createHash("sha256").update(content).digest("hex")}`;
}

export function writeSnapshot(services: Record<string, ServiceRecord>, now: number): string {
  const digest = digestOf(now, services);
  return JSON.stringify({ version: VERSION, generatedAtMs: now, digest, services });
}

/** Gives each service's entry, read with `schema`. Throws a `UserError` that says what is wrong. */
export function openSnapshot<Entry>(
  text: string,
  schema: v.GenericSchema<unknown, Entry>,
  now: number,
): Record<string, Entry> {
  const json = parseJson(text);
  if (json === undefined) throw new UserError("it is not JSON");
  const envelope = check(Envelope, json);
  if (!envelope.ok) throw new UserError(envelope.problem);
  const { generatedAtMs, digest, services } = envelope.value;
  if (digest !== digestOf(generatedAtMs, services)) throw new UserError("its digest is wrong");
  if (generatedAtMs > now + CLOCK_SKEW_MS) throw new UserError("it is dated in the future");
  const entries = check(v.record(v.string(), schema), services);
  if (!entries.ok) throw new UserError(entries.problem);
  return entries.value;
}

/** The service's rows, or undefined unless the snapshot has all its sources, recent and usable. */
export function resultsIn(
  snapshot: Record<string, SnapshotEntry>,
  service: CatalogService,
  now: number,
): SourceResults | undefined {
  const results: SourceResults = {};
  for (const name of Object.keys(service.sources)) {
    const { rows = [], readAtMs = 0 } = snapshot[service.provider]?.sources[name] ?? {};
    if (now - readAtMs > MAX_AGE_MS || readAtMs > now + CLOCK_SKEW_MS) return undefined;
    const result = readRows(rows, Math.min(readAtMs, now));
    if (result.kind !== "rows") return undefined;
    results[name] = { ...result, viaSnapshot: true };
  }
  return results;
}
