// The cache file. Startup reads only its free models; records.ts reads it whole.
import { messageOf } from "@pi-thrift/core";
import { statePath } from "@pi-thrift/extension-kit/host";
import { type StateFile, stateFile } from "@pi-thrift/extension-kit/state";
import * as v from "valibot";
import { Listing } from "../listing.ts";
import { addressOf, type CatalogService } from "../services.ts";
import type { Registry } from "./registry.ts";

interface Cache<Stored> {
  services: Record<string, Stored>;
}

/** Most of the cache is paid models and raw rows, which a start should not spend time checking. */
const FreeOnly = v.object({
  address: v.string(),
  models: v.pipe(
    v.array(v.unknown()),
    v.filterItems((model) => Object(model).verdict === "free"),
    v.array(Listing),
  ),
});

export function cacheFile<Stored>(
  stored: v.GenericSchema<unknown, Stored>,
): StateFile<Cache<Stored>> {
  const schema = v.object({ services: v.record(v.string(), stored) });
  const initial = (): Cache<Stored> => ({ services: {} });
  return stateFile({ path: statePath("catalog-cache.json"), version: 1, schema, initial });
}

export function storedFor<Stored extends { address: string }>(
  cache: Cache<Stored> | undefined,
  service: CatalogService,
): Stored | undefined {
  const stored = cache?.services[service.provider];
  return stored?.address === addressOf(service) ? stored : undefined;
}

/** Registers the cached models at once, however old they are. */
export function registerCached(registry: Registry, warn: (text: string) => void): void {
  let cache: Cache<v.InferOutput<typeof FreeOnly>> | undefined;
  try {
    cache = cacheFile(FreeOnly).read();
  } catch (error) {
    warn(messageOf(error));
  }
  for (const service of registry.services) {
    registry.register(service, storedFor(cache, service)?.models ?? []);
  }
}
