// Whether a service that needs a key may be used: it has one, cannot bill it, and has not stopped it.
import { messageOf } from "@pi-thrift/core";
import { type KeyedProvider, keyedProviders } from "@pi-thrift/extension-kit/keys";
import { POLICY_FILE, readPolicy } from "@pi-thrift/extension-kit/policy";
import type { CatalogService, Closure } from "../services.ts";
import { SETTINGS_FILE } from "../settings.ts";
import { type Key, keyResolver, keySources } from "./keys.ts";
import { fingerprintOf, type Stop, stopsFile } from "./stops.ts";

export interface Access {
  /** Looks again at each of them, and resolves no key that it need not. */
  review(services: CatalogService[]): Promise<void>;
  /** Looks again at one, as before each request. Gives its key, or why it is closed. */
  open(service: CatalogService): Promise<Key | Closure>;
  stop(service: CatalogService, key: Key, cause: Stop["cause"]): Promise<Closure>;
  /** Lets the keys that were refused be tried once more. A paid plan stays stopped. */
  retryRefused(): Promise<void>;
}

interface Listener {
  /** Told of each finding. Undefined is for a service that may be used. */
  setClosure(service: CatalogService, closure: Closure | undefined): void;
  warn(text: string): void;
}

function needsKey({ name, keyVariable, catalog }: CatalogService): Closure {
  const why = `${name} needs a key. Get a free one at ${catalog.key?.url}, then set ${keyVariable} or give it to /free-pool.`;
  return { state: "needs-key", why };
}

async function needsBilling(service: CatalogService): Promise<Closure | undefined> {
  const { id, name, provider, catalog } = service;
  if (!catalog.paidSigns) return undefined;
  try {
    const { billing } = await readPolicy(process.cwd());
    const answers = [billing[id], billing[provider]];
    if (answers.includes("none") && !answers.includes("allowed")) return undefined;
    const why = `${name} is free only for an account with no billing. If yours has none, say so in /free-pool, or put "billing": { "${id}": "none" } in ${POLICY_FILE}.`;
    return { state: "needs-billing", why };
  } catch (error) {
    return { state: "needs-billing", why: messageOf(error) };
  }
}

function stopped({ id, name, catalog }: CatalogService, { place }: Key, { cause }: Stop): Closure {
  const leave = `To leave it out, put "${id}": false under "services" in ${SETTINGS_FILE}.`;
  const why =
    cause === "paid-plan"
      ? `${name} is stopped: its answer showed that your key (${place}) is on a paid plan, so requests made with it may have been billed. Use a key from an account with no billing. If this account no longer has any, delete ${stopsFile().path}.`
      : `${name} is stopped: it rejected your key (${place}). Get a new one at ${catalog.key?.url}, or try this one again with /free-refresh.`;
  return { state: "stopped", why: `${why} ${leave}` };
}

export function createAccess(listener: Listener): Access {
  const file = stopsFile();
  /** Those that could not be saved still hold in this process. */
  let unsaved: Stop[] = [];
  let resolve = keyResolver();

  async function check(
    service: CatalogService,
    providers: KeyedProvider[],
    wantsKey: boolean,
  ): Promise<Key | Closure | undefined> {
    const sources = keySources(service, providers);
    if (sources.length === 0) return needsKey(service);
    const unanswered = await needsBilling(service);
    if (unanswered) return unanswered;
    let stops = unsaved;
    try {
      stops = [...file.read().stops, ...unsaved];
    } catch (error) {
      // It may hold a sign of a paid plan.
      const why = `${service.name} is stopped: ${messageOf(error)}`;
      if (service.catalog.paidSigns) return { state: "stopped", why };
    }
    const own = stops.filter((stop) => stop.service === service.id);
    if (own.length === 0 && !wantsKey) return undefined;
    const key = await resolve(sources);
    if (!key) return needsKey(service);
    const stop = own.find(({ fingerprint }) => fingerprint === fingerprintOf(key.value));
    return stop ? stopped(service, key, stop) : key;
  }

  function report(service: CatalogService, found: Key | Closure | undefined): void {
    const closure = found && "state" in found ? found : undefined;
    listener.setClosure(service, closure);
    if (closure?.state === "stopped") listener.warn(closure.why);
  }

  return {
    async review(services) {
      const keyed = services.filter(({ catalog }) => catalog.key);
      const providers = keyed.length > 0 ? await keyedProviders() : [];
      resolve = keyResolver();
      for (const service of keyed) report(service, await check(service, providers, false));
    },
    async open(service) {
      const found = (await check(service, await keyedProviders(), true)) ?? needsKey(service);
      report(service, found);
      return found;
    },
    async stop(service, key, cause) {
      const fingerprint = fingerprintOf(key.value);
      const stop = { service: service.id, fingerprint, cause, atMs: Date.now() };
      const closure = stopped(service, key, stop);
      unsaved.push(stop);
      report(service, closure);
      try {
        await file.update(({ stops }) => stops.push(stop));
        unsaved = unsaved.filter((each) => each !== stop);
      } catch (error) {
        listener.warn(
          `${messageOf(error)} Until then, ${service.name} is stopped in this Pi only.`,
        );
      }
      return closure;
    },
    async retryRefused() {
      const stays = ({ cause }: Stop): boolean => cause !== "refused";
      unsaved = unsaved.filter(stays);
      try {
        if (file.read().stops.every(stays)) return;
        await file.update((state) => Object.assign(state, { stops: state.stops.filter(stays) }));
      } catch (error) {
        listener.warn(messageOf(error));
      }
    },
  };
}
