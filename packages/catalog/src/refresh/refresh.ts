// One refresh: from the snapshot where it will do, and from the services where it will not.

import { messageOf } from "@pi-thrift/core";
import type { SourceResults } from "../evidence/service-record.ts";
import { updateRecord } from "../evidence/update-record.ts";
import { readerFor } from "../lists/index.ts";
import type { CatalogService } from "../services.ts";
import type { CatalogDeps } from "../state/deps.ts";
import type { RefreshResult } from "../state/records.ts";
import { openSnapshot, resultsIn, SnapshotEntry } from "./snapshot.ts";
import { download, readService } from "./sources.ts";

const SNAPSHOT_TIMEOUT_MS = 5000;
/** Leaves half of the first start's wait for reading the services directly. */
const HURRIED_SNAPSHOT_TIMEOUT_MS = 1500;

interface RefreshDeps extends CatalogDeps<"registry" | "records"> {
  snapshotUrl: string | undefined;
  signal: AbortSignal;
}

type SnapshotLookup = (service: CatalogService) => { results?: SourceResults; problem?: string };

async function fetchSnapshot(deps: RefreshDeps, timeoutMs: number): Promise<SnapshotLookup> {
  const { registry, snapshotUrl, signal } = deps;
  if (!snapshotUrl || registry.services.length === 0) return () => ({});
  try {
    const text = await download(snapshotUrl, timeoutMs, signal);
    const snapshot = openSnapshot(text, SnapshotEntry, Date.now());
    return (service) => {
      const results = resultsIn(snapshot, service, Date.now());
      return results ? { results } : { problem: "it has no rows from the last 45 minutes" };
    };
  } catch (error) {
    return () => ({ problem: messageOf(error) });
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
    // The list is newer evidence than what requests met before it was read.
    const times = Object.values(results).map(({ kind, atMs }) => (kind === "rows" ? atMs : 0));
    for (const [name, { atMs }] of registry.failures) {
      const ours = name.startsWith(`${service.provider}/`);
      if (ours && atMs <= Math.min(...times)) registry.setFailure(name);
    }
    const record = await records.update(service, (last) =>
      updateRecord(last, results, readList, Date.now()),
    );
    return [{ service, record, snapshotProblem: found.problem }];
  });
  return (await Promise.all(refreshes)).flat();
}
