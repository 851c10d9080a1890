// One refresh: from the snapshot where it will do, and from the services where it will not.

import { messageOf } from "@pi-thrift/core/errors";
import { request } from "@pi-thrift/extension-kit/http";
import { load } from "@pi-thrift/extension-kit/lazy";
import type { Catalog } from "../catalog.ts";
import { advance } from "../evidence/advance.ts";
import type { Dossier, Readings } from "../evidence/dossier.ts";
import type { Service } from "../services/index.ts";
import { updateDossier } from "./cache.ts";
import { openSnapshot, RawEvidence, readingsIn } from "./snapshot.ts";
import { MAX_RESPONSE_BYTES, readService } from "./sources.ts";

const SNAPSHOT_TIMEOUT_MS = 5000;
/** Leaves half of the first start's wait for reading the services directly. */
const HURRIED_SNAPSHOT_TIMEOUT_MS = 1500;

export interface Refreshed {
  service: Service;
  dossier: Dossier;
  /** Why the snapshot, where one is set, was passed over. */
  snapshotProblem: string | undefined;
}

type Shortcut = (service: Service) => { readings?: Readings; problem?: string };

async function fetchSnapshot(catalog: Catalog, timeoutMs: number): Promise<Shortcut> {
  const { settings, signal } = catalog;
  if (!settings.snapshotUrl || catalog.services.length === 0) return () => ({});
  try {
    const options = { timeoutMs, maxBytes: MAX_RESPONSE_BYTES, signal };
    const { ok, status, text } = await request(settings.snapshotUrl, options);
    if (!ok) return () => ({ problem: `HTTP ${status}` });
    const snapshot = openSnapshot(text, RawEvidence, Date.now());
    return (service) => {
      const readings = readingsIn(snapshot, service, Date.now());
      return readings ? { readings } : { problem: "it has no rows from the last 45 minutes" };
    };
  } catch (error) {
    return () => ({ problem: messageOf(error) });
  }
}

/** Clears what requests met before the service's list was last read: the list is newer evidence. */
function forgetTroubles(catalog: Catalog, service: Service, readings: Readings): void {
  const readAtMs = Math.min(
    ...Object.values(readings).map(({ kind, atMs }) => (kind === "rows" ? atMs : 0)),
  );
  for (const [name, { atMs }] of catalog.troubles) {
    if (name.startsWith(`${service.provider}/`) && atMs <= readAtMs) catalog.troubles.delete(name);
  }
}

/** Each service's result takes effect as it arrives. Nothing does once Pi has shut the session down. */
export async function refresh(catalog: Catalog, hurried: boolean): Promise<Refreshed[]> {
  const timeoutMs = hurried ? HURRIED_SNAPSHOT_TIMEOUT_MS : SNAPSHOT_TIMEOUT_MS;
  const shortcut = await fetchSnapshot(catalog, timeoutMs);
  const results = catalog.services.map(async (service): Promise<Refreshed[]> => {
    const found = shortcut(service);
    const [readings, rules] = await Promise.all([
      found.readings ?? readService(service, catalog.signal),
      load(service.rules),
    ]);
    if (catalog.signal.aborted) return [];
    forgetTroubles(catalog, service, readings);
    const step = (last: Dossier | undefined): Dossier => advance(last, readings, rules, Date.now());
    const dossier = await updateDossier(catalog, service, step);
    return [{ service, dossier, snapshotProblem: found.problem }];
  });
  return (await Promise.all(results)).flat();
}
