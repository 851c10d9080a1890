// A refresh: from the snapshot where it will do, and from the services where it will not.

import { messageOf } from "@pi-thrift/core";
import { load } from "@pi-thrift/extension-kit";
import type { SourceResults } from "../evidence/service-record.ts";
import { updateRecord } from "../evidence/update-record.ts";
import { readerFor } from "../lists/index.ts";
import type { CatalogService } from "../services.ts";
import type { CatalogDeps, Refresh } from "../state/deps.ts";
import type { RefreshResult } from "../state/records.ts";
import type { Evidence } from "./keyed.ts";
import { isPublished, openSnapshot, resultsIn, SnapshotEntry } from "./snapshot.ts";
import { download, readService } from "./sources.ts";

const SNAPSHOT_TIMEOUT_MS = 5000;
/** Leaves half of the first start's wait for reading the services directly. */
const HURRIED_SNAPSHOT_TIMEOUT_MS = 1500;

type RefreshDeps = CatalogDeps<"session" | "registry" | "records" | "access">;
type InSnapshot = { results?: SourceResults; problem?: string };
type SnapshotLookup = (service: CatalogService) => InSnapshot;

async function fetchSnapshot(
  url: string,
  timeoutMs: number,
  signal: AbortSignal,
): Promise<SnapshotLookup> {
  try {
    const text = await download(url, timeoutMs, { signal });
    const snapshot = openSnapshot(text, SnapshotEntry, Date.now());
    return (service) => {
      const results = resultsIn(snapshot, service, Date.now());
      return results ? { results } : { problem: "it has no rows from the last 45 minutes" };
    };
  } catch (error) {
    return () => ({ problem: messageOf(error) });
  }
}

async function readEvidence(
  deps: RefreshDeps,
  service: CatalogService,
  known: SourceResults | undefined,
): Promise<Evidence | undefined> {
  if (!service.catalog.key) {
    return { results: known ?? (await readService(service, { signal: deps.session.signal })) };
  }
  return (await load(() => import("./keyed.ts"))).readWithKey(deps, service, known);
}

/** Nothing takes effect once Pi has shut the session down. */
async function refreshService(
  deps: RefreshDeps,
  service: CatalogService,
  found: InSnapshot,
): Promise<RefreshResult[]> {
  const { registry, session } = deps;
  const [evidence, records] = await Promise.all([
    readEvidence(deps, service, found.results),
    deps.records(),
  ]);
  if (!evidence || session.signal.aborted) return [];
  const { results, allowances = service.allowances } = evidence;
  const { server } = service.catalog;
  if (server && results.list?.kind !== "rows" && !records.byProvider.has(service.provider))
    return [];
  const readList = await readerFor({ ...service, allowances });
  // The list is newer evidence than what requests met before it was read.
  const times = Object.values(results).map(({ kind, atMs }) => (kind === "rows" ? atMs : 0));
  for (const [name, { atMs }] of registry.failures) {
    const ours = name.startsWith(`${service.provider}/`);
    if (ours && atMs <= Math.min(...times)) registry.setFailure(name);
  }
  // A service that is down may soon be back. A server that is not running has no models.
  const record = await records.update(service, (last) =>
    updateRecord(server && last ? { ...last, sources: {} } : last, results, readList, Date.now()),
  );
  return [{ service, record, snapshotProblem: found.problem }];
}

/** Each service's result takes effect as it arrives. A reading that is under way is joined. */
export function createRefresher(deps: RefreshDeps, snapshotUrl: string | undefined): Refresh {
  const { registry, access, session } = deps;
  const underWay = new Map<CatalogService, Promise<RefreshResult[]>>();
  return async ({ hurried, findsServers, only } = {}) => {
    const timeoutMs = hurried ? HURRIED_SNAPSHOT_TIMEOUT_MS : SNAPSHOT_TIMEOUT_MS;
    let snapshot: Promise<SnapshotLookup> | undefined;
    async function read(service: CatalogService): Promise<RefreshResult[]> {
      // A snapshot has no scores, so the list that has them is read directly.
      const direct = !snapshotUrl || !isPublished(service) || service.catalog.scoreField;
      if (direct) return refreshService(deps, service, {});
      snapshot ??= fetchSnapshot(snapshotUrl, timeoutMs, session.signal);
      return refreshService(deps, service, (await snapshot)(service));
    }
    const asked = only ? [only] : registry.services;
    await access.review(asked);
    const readings = asked
      .filter((service) => !registry.closure(service) && (findsServers || !service.catalog.server))
      .map((service) => {
        const reading =
          underWay.get(service) ?? read(service).finally(() => underWay.delete(service));
        underWay.set(service, reading);
        return reading;
      });
    return (await Promise.all(readings)).flat();
  };
}
