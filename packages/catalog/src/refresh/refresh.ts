// One refresh: from the snapshot where it will do, and from the services where it will not.

import { messageOf } from "@pi-thrift/core/errors";
import { request } from "@pi-thrift/extension-kit/http";
import type { ServiceRecord, SourceResults } from "../evidence/service-record.ts";
import { updateRecord } from "../evidence/update-record.ts";
import { readerFor } from "../lists/index.ts";
import type { CatalogService } from "../services.ts";
import type { CatalogDeps } from "../state/deps.ts";
import type { Registry } from "../state/registry.ts";
import { openSnapshot, resultsIn, SnapshotEntry } from "./snapshot.ts";
import { MAX_RESPONSE_BYTES, readService } from "./sources.ts";

const SNAPSHOT_TIMEOUT_MS = 5000;
/** Leaves half of the first start's wait for reading the services directly. */
const HURRIED_SNAPSHOT_TIMEOUT_MS = 1500;

export interface RefreshResult {
  service: CatalogService;
  record: ServiceRecord;
  /** Why the snapshot, where one is set, was passed over. */
  snapshotProblem: string | undefined;
}

interface RefreshDeps extends CatalogDeps<"registry" | "records"> {
  snapshotUrl: string | undefined;
  signal: AbortSignal;
}

type SnapshotLookup = (service: CatalogService) => { results?: SourceResults; problem?: string };

async function fetchSnapshot(deps: RefreshDeps, timeoutMs: number): Promise<SnapshotLookup> {
  const { registry, snapshotUrl, signal } = deps;
  if (!snapshotUrl || registry.services.length === 0) return () => ({});
  try {
    const options = { timeoutMs, maxBytes: MAX_RESPONSE_BYTES, signal };
    const { ok, status, text } = await request(snapshotUrl, options);
    if (!ok) return () => ({ problem: `HTTP ${status}` });
    const snapshot = openSnapshot(text, SnapshotEntry, Date.now());
    return (service) => {
      const results = resultsIn(snapshot, service, Date.now());
      return results ? { results } : { problem: "it has no rows from the last 45 minutes" };
    };
  } catch (error) {
    return () => ({ problem: messageOf(error) });
  }
}

/** Clears what requests met before the service's list was last read: the list is newer evidence. */
function forgetFailures(registry: Registry, service: CatalogService, results: SourceResults): void {
  const readAtMs = Math.min(
    ...Object.values(results).map(({ kind, atMs }) => (kind === "rows" ? atMs : 0)),
  );
  for (const [name, { atMs }] of registry.failures) {
    if (name.startsWith(`${service.provider}/`) && atMs <= readAtMs) registry.setFailure(name);
  }
}

/** Each service's result takes effect as it arrives. Nothing does once Pi has shut the session down. */
export async function refresh(deps: RefreshDeps, hurried: boolean): Promise<RefreshResult[]> {
  const { registry, signal } = deps;
  const timeoutMs = hurried ? HURRIED_SNAPSHOT_TIMEOUT_MS : SNAPSHOT_TIMEOUT_MS;
  const inSnapshot = await fetchSnapshot(deps, timeoutMs);
  const refreshes = registry.services.map(async (service): Promise<RefreshResult[]> => {
    const found = inSnapshot(service);
    const [results, readList, records] = await Promise.all([
      found.results ?? readService(service, signal),
      readerFor(service),
      deps.records(),
    ]);
    if (signal.aborted) return [];
    forgetFailures(registry, service, results);
    const step = (last?: ServiceRecord): ServiceRecord =>
      updateRecord(last, results, readList, Date.now());
    const record = await records.update(service, step);
    return [{ service, record, snapshotProblem: found.problem }];
  });
  return (await Promise.all(refreshes)).flat();
}
