// The running catalog: which models are on offer, and the state that its parts share.

import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { messageOf } from "@pi-thrift/core/errors";
import { statePath } from "@pi-thrift/extension-kit/host";
import { load } from "@pi-thrift/extension-kit/lazy";
import { warn } from "@pi-thrift/extension-kit/output";
import { stateFile } from "@pi-thrift/extension-kit/state";
import * as v from "valibot";
import type { Dossier } from "./evidence/dossier.ts";
import { byMerit, isUsable, Listing, stateOf, type Trouble } from "./listing.ts";
import { freeProvider, type Respond } from "./provider.ts";
import type { Refreshed } from "./refresh/refresh.ts";
import { addressOf, type Service, servicesIn } from "./services/index.ts";
import type { Selection } from "./session/selection.ts";
import type { CatalogSettings } from "./settings.ts";

export const CACHE = { file: "catalog-cache.json", version: 1 };

export interface Offer {
  /** "provider/id". */
  name: string;
  service: Service;
  model: Listing;
}

export interface Catalog {
  pi: ExtensionAPI;
  settings: CatalogSettings;
  services: Service[];
  /** Aborted when the session ends, after which `pi` may not be used. */
  signal: AbortSignal;
  /** Set while a session is running. */
  ctx?: ExtensionContext;
  /** Read with `dossiersOf`. */
  dossiers?: Map<string, Dossier>;
  /** By model name. They are not saved: the next start reads the lists again. */
  troubles: Map<string, Trouble>;
  /** Called when a service's offers have changed. */
  onChange: () => void;
  /** What is registered for the service, best first. */
  offersOf(service: Service): Offer[];
  /** The model, if it may be sent a request now. */
  offer(name: string): Offer | undefined;
  /** Registers those of `models` that are usable, in place of the service's earlier ones. */
  install(service: Service, models: Listing[]): void;
  /** Joins the refresh under way, if there is one. `hurried` is for when Pi's start waits for it. */
  refresh(hurried?: boolean): Promise<Refreshed[]>;
  selection(): Promise<Selection>;
  /** Held until there is a session to show it in. */
  warnOnce(text: string): void;
  open(ctx: ExtensionContext): void;
  close(): void;
}

/** Most of the cache is paid models and raw rows, which a start should not spend time checking. */
const FreeModels = v.pipe(
  v.array(v.unknown()),
  v.filterItems((model) => Object(model).verdict === "free"),
  v.array(Listing),
);
const FreeInCache = v.object({
  services: v.record(v.string(), v.object({ address: v.string(), models: FreeModels })),
});

function installCached(catalog: Catalog): void {
  let cache: v.InferOutput<typeof FreeInCache> = { services: {} };
  try {
    const path = statePath(CACHE.file);
    cache = stateFile({ ...CACHE, path, schema: FreeInCache, initial: () => cache }).read();
  } catch (error) {
    catalog.warnOnce(messageOf(error));
  }
  for (const service of catalog.services) {
    const stored = cache.services[service.provider];
    catalog.install(service, stored?.address === addressOf(service) ? stored.models : []);
  }
}

/** Registers the cached models at once, however old they are. */
export function createCatalog(pi: ExtensionAPI, settings: CatalogSettings): Catalog {
  const ending = new AbortController();
  const registered = new Map<string, { offers: Map<string, Offer>; fingerprint: string }>();
  const warnings = new Set<string>();
  let refreshing: Promise<Refreshed[]> | undefined;
  let selection: Promise<Selection> | undefined;

  const isOpen = ({ name, model }: Offer): boolean =>
    isUsable(stateOf(model, Date.now(), catalog.troubles.get(name)));

  const catalog: Catalog = {
    pi,
    settings,
    services: servicesIn(settings),
    signal: ending.signal,
    troubles: new Map(),
    onChange() {},
    offersOf: ({ provider }) =>
      [...(registered.get(provider)?.offers.values() ?? [])].filter(isOpen),
    offer(name) {
      const offer = registered.get(name.slice(0, name.indexOf("/")))?.offers.get(name);
      return offer && isOpen(offer) ? offer : undefined;
    },
    install(service, models) {
      const offers = models
        .map((model) => ({ name: `${service.provider}/${model.id}`, service, model }))
        .filter(isOpen)
        .sort((a, b) => byMerit(a.model, b.model));
      const listings = offers.map(({ model }) => model);
      // Registering makes Pi check every provider again, and most refreshes change nothing.
      const fingerprint = JSON.stringify(listings);
      if (ending.signal.aborted || registered.get(service.provider)?.fingerprint === fingerprint) {
        return;
      }
      const byName = new Map(offers.map((offer) => [offer.name, offer]));
      registered.set(service.provider, { offers: byName, fingerprint });
      pi.registerProvider(service.provider, freeProvider(service, listings, requests));
      catalog.onChange();
    },
    refresh(hurried = false) {
      refreshing ??= load(() => import("./refresh/refresh.ts"))
        .then(({ refresh }) => refresh(catalog, hurried))
        .finally(() => {
          refreshing = undefined;
        });
      return refreshing;
    },
    selection() {
      selection ??= load(() => import("./session/selection.ts")).then((it) =>
        it.createSelection(catalog),
      );
      return selection;
    },
    warnOnce(text) {
      if (catalog.ctx && !warnings.has(text)) warn(catalog.ctx, text);
      warnings.add(text);
    },
    open(ctx) {
      if (!catalog.ctx) for (const text of warnings) warn(ctx, text);
      catalog.ctx = ctx;
    },
    close() {
      catalog.ctx = undefined;
      ending.abort();
    },
  };

  let loading: Promise<Respond> | undefined;
  function requests(): Promise<Respond> {
    loading ??= load(() => import("./inference/respond.ts")).then((it) =>
      it.createResponder(catalog),
    );
    return loading;
  }

  installCached(catalog);
  return catalog;
}
