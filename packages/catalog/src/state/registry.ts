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
import { type Scores, widest } from "../ranking/scores.ts";
import { type CatalogService, type Closure, isAnonymous } from "../services.ts";

interface Listed {
  models: Listing[];
  scores?: Scores;
}

export interface Registry {
  /** All that the settings leave in, closed or not. */
  services: CatalogService[];
  /** The usable models of one service or of all, each service's best first. */
  list(service?: CatalogService): CatalogEntry[];
  /** The model, if it may be sent a request now. */
  get(name: string): CatalogEntry | undefined;
  /** Pi's selected model, if it is one of these. */
  selected(ctx: ExtensionContext | undefined): CatalogEntry | undefined;
  /** Registers those of the models that are usable, in place of the service's earlier ones. */
  register(service: CatalogService, listed: Listed): void;
  /** Until this is called, Pi is told only of the services that are used anonymously. */
  offerAll(): void;
  scores(): Scores | undefined;
  /** A closed service has no usable model. */
  closure(service: CatalogService): Closure | undefined;
  setClosure(service: CatalogService, closure: Closure | undefined): void;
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
  // Each of these is by provider.
  const known = new Map<string, { entries: Map<string, CatalogEntry>; scores?: Scores }>();
  const closures = new Map<string, Closure | undefined>();
  const offered = new Map<string, string>();
  const failures = new Map<string, RecentFailure>();
  const listeners: (() => void)[] = [];
  let offersAll = false;
  const usable = ({ name, service, model }: CatalogEntry): boolean =>
    !closures.get(service.provider) && isUsable(stateOf(model, Date.now(), failures.get(name)));

  function offer(service: CatalogService): void {
    const { provider } = service;
    const anonymous = isAnonymous(service);
    if (signal.aborted || !(anonymous || offersAll)) return;
    const listings = registry.list(service).map(({ model }) => model);
    // Registering makes Pi check every provider again, and most refreshes change nothing. An
    // anonymous service is registered even with no models, to keep its place ahead of the others.
    const fingerprint = JSON.stringify(listings);
    if (fingerprint === (offered.get(provider) ?? (anonymous ? "" : "[]"))) return;
    offered.set(provider, fingerprint);
    pi.registerProvider(provider, freeProvider(service, listings, responder));
    for (const listener of listeners) listener();
  }

  const registry: Registry = {
    services,
    failures,
    list: (service) =>
      (service ? [service] : services)
        .flatMap(({ provider }) => [...(known.get(provider)?.entries.values() ?? [])])
        .filter(usable),
    get(name) {
      const entry = known.get(modelRef(name).provider)?.entries.get(name);
      return entry && usable(entry) ? entry : undefined;
    },
    selected: (ctx) => ctx?.model && registry.get(modelName(ctx.model)),
    register(service, { models, scores }) {
      const { provider } = service;
      const entries = models
        .map((model) => ({ name: modelName({ provider, id: model.id }), service, model }))
        .filter(({ name, model }) => isUsable(stateOf(model, Date.now(), failures.get(name))))
        .sort((a, b) => bestFirst(a.model, b.model));
      known.set(provider, { entries: new Map(entries.map((it) => [it.name, it])), scores });
      offer(service);
    },
    offerAll() {
      if (offersAll) return;
      offersAll = true;
      services.forEach(offer);
    },
    scores: () => widest(services.map(({ provider }) => known.get(provider)?.scores)),
    closure: ({ provider }) => closures.get(provider),
    setClosure(service, closure) {
      const changed = !closure !== !closures.get(service.provider);
      closures.set(service.provider, closure);
      if (changed) offer(service);
    },
    onChange: (listener) => void listeners.push(listener),
    setFailure(name, failure) {
      const service = registry.get(name)?.service;
      if (failure) failures.set(name, failure);
      else failures.delete(name);
      if (!service || failure?.kind !== "withdrawn") return;
      known.get(service.provider)?.entries.delete(name);
      offer(service);
    },
  };
  return registry;
}
