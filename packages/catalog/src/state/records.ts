// Each service's whole record, read from the cache when it is first needed.
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, modelRef } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import * as v from "valibot";
import { explainState } from "../evidence/describe.ts";
import { ServiceRecord } from "../evidence/service-record.ts";
import { isUsable, stateOf } from "../listing.ts";
import { addressOf, type CatalogService } from "../services.ts";
import { cacheFile, saveSummary, storedFor } from "./cache.ts";
import type { Registry } from "./registry.ts";

/** Lists that arrive this close together are saved in one write, as the file is megabytes. */
const GATHER_MS = 30;

const Stored = v.object({ address: v.string(), ...ServiceRecord.entries });
type Change = (cache: { services: Record<string, v.InferOutput<typeof Stored>> }) => void;

export interface RefreshResult {
  service: CatalogService;
  record: ServiceRecord;
  /** Why the snapshot, where one is set, was passed over. */
  snapshotProblem: string | undefined;
}

export interface RecordStore {
  byProvider: ReadonlyMap<string, ServiceRecord>;
  /** Applies `step` and registers its models at once, then saves. They stand even if that fails. */
  update(
    service: CatalogService,
    step: (last?: ServiceRecord) => ServiceRecord,
  ): Promise<ServiceRecord>;
  /** Why a model may not be sent a request, and what to do. */
  explainBlocked(name: string): string;
}

export function openRecords(registry: Registry, warn: (text: string) => void): RecordStore {
  const file = cacheFile(Stored);
  const byProvider = new Map<string, ServiceRecord>();
  try {
    const cache = file.read();
    for (const service of registry.services) {
      const record = storedFor(cache, service);
      if (record) byProvider.set(service.provider, record);
    }
  } catch (error) {
    warn(messageOf(error));
  }
  const changes: Change[] = [];
  let saving: Promise<void> | undefined;
  async function save(): Promise<void> {
    await sleep(GATHER_MS);
    saving = undefined;
    const due = changes.splice(0);
    try {
      const saved = await file.update((cache) => {
        for (const change of due) change(cache);
        return cache;
      });
      // Without a summary, a start only reads more.
      await saveSummary(saved).catch(() => {});
    } catch (error) {
      warn(messageOf(error));
    }
  }
  return {
    byProvider,
    async update(service, step) {
      function adopt(record: ServiceRecord): ServiceRecord {
        byProvider.set(service.provider, record);
        registry.register(service, record);
        return record;
      }
      const last = byProvider.get(service.provider);
      let next = adopt(step(last));
      changes.push((cache) => {
        const stored = storedFor(cache, service);
        // Another Pi has saved in the meantime, and its history is kept.
        if (stored && stored.judgedAtMs !== last?.judgedAtMs) next = adopt(step(stored));
        cache.services[service.provider] = { ...next, address: addressOf(service) };
      });
      saving ??= save();
      await saving;
      return next;
    },
    explainBlocked(name) {
      const { provider, id } = modelRef(name);
      const service = registry.services.find((each) => each.provider === provider);
      const closure = service && registry.closure(service);
      if (closure) return `${plainLine(name, 220)} is blocked. ${closure.why}`;
      const model = byProvider.get(provider)?.models.find((each) => each.id === id);
      const failure = registry.failures.get(name);
      const state = model && stateOf(model, Date.now(), failure);
      const known = model && state && !isUsable(state);
      const why = known
        ? explainState(model, state, failure)
        : "There is no evidence that it is free.";
      return `${plainLine(name, 220)} is blocked. ${why} Choose another with /free-catalog, or check again with /free-refresh.`;
    },
  };
}
