// The free models that are registered with Pi, and how their last requests failed.
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { modelName, modelRef } from "@pi-thrift/core";
import {
  bestFirst,
  type CatalogEntry,
  isUsable,
  type Listing,
  type RecentFailure,
  stateOf,
} from "../listing.ts";
import { freeProvider, type Respond } from "../provider.ts";
import type { CatalogService } from "../services.ts";

export interface Registry {
  services: CatalogService[];
  /** The usable models of one service or of all, each service's best first. */
  list(service?: CatalogService): CatalogEntry[];
  /** The model, if it may be sent a request now. */
  get(name: string): CatalogEntry | undefined;
  /** Pi's selected model, if it is one of these. */
  selected(ctx: ExtensionContext | undefined): CatalogEntry | undefined;
  /** Registers those of `models` that are usable, in place of the service's earlier ones. */
  register(service: CatalogService, models: Listing[]): void;
  onChange(listener: () => void): void;
  /** By model name. They are not saved: the next start reads the lists again. */
  failures: ReadonlyMap<string, RecentFailure>;
  /** A withdrawn model leaves Pi's list. With no failure, the last one is forgotten. */
  setFailure(name: string, failure?: RecentFailure): void;
}

/** Nothing is registered once `signal` is aborted. */
export function createRegistry(
  pi: ExtensionAPI,
  services: CatalogService[],
  signal: AbortSignal,
  responder: () => Promise<Respond>,
): Registry {
  const registered = new Map<string, { entries: Map<string, CatalogEntry>; fingerprint: string }>();
  const failures = new Map<string, RecentFailure>();
  const listeners: (() => void)[] = [];
  const usable = ({ name, model }: CatalogEntry): boolean =>
    isUsable(stateOf(model, Date.now(), failures.get(name)));

  const registry: Registry = {
    services,
    failures,
    list: (service) =>
      (service ? [service] : services)
        .flatMap(({ provider }) => [...(registered.get(provider)?.entries.values() ?? [])])
        .filter(usable),
    get(name) {
      const entry = registered.get(modelRef(name).provider)?.entries.get(name);
      return entry && usable(entry) ? entry : undefined;
    },
    selected: (ctx) => ctx?.model && registry.get(modelName(ctx.model)),
    register(service, models) {
      const { provider } = service;
      const entries = models
        .map((model) => ({ name: modelName({ provider, id: model.id }), service, model }))
        .filter(usable)
        .sort((a, b) => bestFirst(a.model, b.model));
      const listings = entries.map(({ model }) => model);
      // Registering makes Pi check every provider again, and most refreshes change nothing.
      const fingerprint = JSON.stringify(listings);
      if (signal.aborted || registered.get(provider)?.fingerprint === fingerprint) return;
      const byName = new Map(entries.map((entry) => [entry.name, entry]));
      registered.set(provider, { entries: byName, fingerprint });
      pi.registerProvider(provider, freeProvider(service, listings, responder));
      for (const listener of listeners) listener();
    },
    onChange: (listener) => void listeners.push(listener),
    setFailure(name, failure) {
      const service = registry.get(name)?.service;
      if (failure) failures.set(name, failure);
      else failures.delete(name);
      if (!service || failure?.kind !== "withdrawn") return;
      const rest = registry.list(service).map(({ model }) => model);
      registry.register(service, rest);
    },
  };
  return registry;
}
