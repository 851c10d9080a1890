// The cache file, and the summary of it that a start reads. records.ts reads it whole.
import { statSync } from "node:fs";
import { messageOf } from "@pi-thrift/core";
import { parseJson } from "@pi-thrift/extension-kit";
import { changeFile, readBytes } from "@pi-thrift/extension-kit/files";
import { statePath } from "@pi-thrift/extension-kit/host";
import { type StateFile, stateFile } from "@pi-thrift/extension-kit/state";
import * as v from "valibot";
import { Listing } from "../listing.ts";
import { Scores } from "../ranking/scores.ts";
import { addressOf, type CatalogService } from "../services.ts";
import type { Registry } from "./registry.ts";

const CACHE_FILE = "catalog-cache.json";
/** Made from the cache, and ignored unless it is whole and matches. It needs no version. */
const SUMMARY_FILE = "catalog-summary.json";
const MAX_SUMMARY_BYTES = 16 * 2 ** 20;

interface Cache<Stored> {
  services: Record<string, Stored>;
}

/** Most of the cache is paid models and raw rows, which a start should not spend time on. */
const FreeOnly = v.object({
  address: v.string(),
  models: v.pipe(
    v.array(v.unknown()),
    v.filterItems((model) => Object(model).verdict === "free" && !Object(model).missingSinceMs),
    v.array(Listing),
  ),
  scores: v.optional(Scores),
});
type FreeOnly = v.InferOutput<typeof FreeOnly>;

const Summary = v.object({ stamp: v.string(), services: v.record(v.string(), FreeOnly) });

export function cacheFile<Stored>(
  stored: v.GenericSchema<unknown, Stored>,
): StateFile<Cache<Stored>> {
  const schema = v.object({ services: v.record(v.string(), stored) });
  const initial = (): Cache<Stored> => ({ services: {} });
  return stateFile({ path: statePath(CACHE_FILE), version: 1, schema, initial });
}

export function storedFor<Stored extends { address: string }>(
  cache: Cache<Stored> | undefined,
  service: CatalogService,
): Stored | undefined {
  const stored = cache?.services[service.provider];
  return stored?.address === addressOf(service) ? stored : undefined;
}

function cacheStamp(): string {
  const { ino, size, mtimeMs } = statSync(statePath(CACHE_FILE));
  return `${ino} ${size} ${mtimeMs}`;
}

/** Call it as soon as `cache` has been saved. */
export async function saveSummary({ services }: Cache<FreeOnly>): Promise<void> {
  const text = JSON.stringify(v.parse(Summary, { stamp: cacheStamp(), services }));
  await changeFile(statePath(SUMMARY_FILE), (write) => write(text, { fsync: false }));
}

function readSummary(): Cache<FreeOnly> | undefined {
  try {
    const text = readBytes(statePath(SUMMARY_FILE), MAX_SUMMARY_BYTES)?.toString() ?? "";
    const summary = v.safeParse(Summary, parseJson(text));
    return summary.success && summary.output.stamp === cacheStamp() ? summary.output : undefined;
  } catch {
    return undefined;
  }
}

/** Registers the cached models at once, however old they are. */
export function registerCached(registry: Registry, warn: (text: string) => void): void {
  let cache: Cache<FreeOnly> | undefined;
  try {
    cache = readSummary() ?? cacheFile(FreeOnly).read();
  } catch (error) {
    warn(messageOf(error));
  }
  for (const service of registry.services) {
    registry.register(service, storedFor(cache, service) ?? { models: [] });
  }
}
