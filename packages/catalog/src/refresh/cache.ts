// The cache file, whole. Startup reads only its free models: see catalog.ts.

import { messageOf } from "@pi-thrift/core/errors";
import { statePath } from "@pi-thrift/extension-kit/host";
import { type StateFile, stateFile } from "@pi-thrift/extension-kit/state";
import * as v from "valibot";
import { CACHE, type Catalog } from "../catalog.ts";
import { Dossier } from "../evidence/dossier.ts";
import { addressOf, type Service } from "../services/index.ts";

const Cache = v.object({
  services: v.record(v.string(), v.object({ address: v.string(), ...Dossier.entries })),
});
type Cache = v.InferOutput<typeof Cache>;

function cacheFile(): StateFile<Cache> {
  const initial = (): Cache => ({ services: {} });
  return stateFile({ path: statePath(CACHE.file), version: CACHE.version, schema: Cache, initial });
}

function dossierIn({ services }: Cache, service: Service): Dossier | undefined {
  const stored = services[service.provider];
  return stored?.address === addressOf(service) ? stored : undefined;
}

/** Each service's dossier, by provider. The file is read the first time that they are needed. */
export function dossiersOf(catalog: Catalog): Map<string, Dossier> {
  if (catalog.dossiers) return catalog.dossiers;
  catalog.dossiers = new Map();
  try {
    const cache = cacheFile().read();
    for (const service of catalog.services) {
      const dossier = dossierIn(cache, service);
      if (!dossier) continue;
      catalog.dossiers.set(service.provider, dossier);
      // Another Pi may have refreshed it since this one started.
      catalog.install(service, dossier.models);
    }
  } catch (error) {
    catalog.warnOnce(messageOf(error));
  }
  return catalog.dossiers;
}

/** Applies `step` at once, and then saves. The result stands even if it cannot be saved. */
export async function updateDossier(
  catalog: Catalog,
  service: Service,
  step: (last: Dossier | undefined) => Dossier,
): Promise<Dossier> {
  const dossiers = dossiersOf(catalog);
  function adopt(dossier: Dossier): Dossier {
    dossiers.set(service.provider, dossier);
    catalog.install(service, dossier.models);
    return dossier;
  }
  const last = dossiers.get(service.provider);
  let next = adopt(step(last));
  try {
    await cacheFile().update((cache) => {
      const stored = dossierIn(cache, service);
      // Another Pi has saved in the meantime, and its history is kept.
      if (stored && stored.judgedAtMs !== last?.judgedAtMs) next = adopt(step(stored));
      cache.services[service.provider] = { ...next, address: addressOf(service) };
    });
  } catch (error) {
    catalog.warnOnce(messageOf(error));
  }
  return next;
}
