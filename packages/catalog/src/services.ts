// The services that the catalog reads, from their profiles and the user's addresses.
import { isLoopback, type ServiceState } from "@pi-thrift/core";
import { catalogProvider, SERVICES, type ServiceProfile } from "@pi-thrift/quota/services";

type ListedProfile = ServiceProfile & Required<Pick<ServiceProfile, "baseUrl" | "catalog">>;

export const PROFILES = SERVICES.filter((each): each is ListedProfile =>
  Boolean(each.catalog && each.baseUrl),
);

/** Its `baseUrl` is the only place that inference may go. */
export interface CatalogService extends ListedProfile {
  /** Its name in Pi, in the cache and in a snapshot. */
  provider: string;
  /** The documents that hold the evidence, by the names that its list reader knows them by. */
  sources: Record<string, string>;
  /** Its address before the user moved it. */
  officialUrl: string;
  /** What its `paths` start from. */
  rootUrl: string;
  /** Whether its models run on this machine. */
  local: boolean;
}

/** Why a service that needs a key may not be used. */
export interface Closure {
  state: Extract<ServiceState, "needs-key" | "needs-billing" | "stopped">;
  why: string;
}

export function isAnonymous({ catalog }: CatalogService): boolean {
  return !catalog.key && !catalog.server;
}

/** The services that the user has not left out, in order of preference. */
export function servicesIn(settings: {
  services: Record<string, Record<string, string> | false>;
}): CatalogService[] {
  return PROFILES.flatMap((profile) => {
    const given = settings.services[profile.id];
    if (!given) return [];
    const { server, paths = { list: "/models" } } = profile.catalog;
    const address = new URL(given.baseUrl ?? profile.baseUrl).href.replace(/\/+$/, "");
    // A server's address is written with its "/v1" as often as without.
    const rootUrl = server ? address.replace(/\/v1$/, "") : address;
    const baseUrl = server ? `${rootUrl}/v1` : address;
    const sources = Object.fromEntries(
      Object.entries(paths).map(([name, path]) => [name, rootUrl + path]),
    );
    for (const [name, { url }] of Object.entries(profile.catalog.documents ?? {})) {
      sources[name] = given[`${name}Url`] ?? url;
    }
    const addresses = { baseUrl, rootUrl, officialUrl: profile.baseUrl, sources };
    const local = server !== undefined && isLoopback(baseUrl);
    return [{ ...profile, ...addresses, provider: catalogProvider(profile), local }];
  });
}

/** Evidence about one address says nothing of another, so it is stored with this. */
export function addressOf(service: CatalogService): string {
  return Object.values(service.sources).join(" ");
}
