// The services that the catalog reads, from their profiles and the user's addresses.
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
}

/** The services that the user has not left out, in order of preference. */
export function servicesIn(settings: {
  services: Record<string, Record<string, string> | false>;
}): CatalogService[] {
  return PROFILES.flatMap((profile) => {
    const given = settings.services[profile.id];
    if (!given) return [];
    const baseUrl = new URL(given.baseUrl ?? profile.baseUrl).href.replace(/\/+$/, "");
    const sources: Record<string, string> = { list: `${baseUrl}/models` };
    for (const [name, { url }] of Object.entries(profile.catalog.documents ?? {})) {
      sources[name] = given[`${name}Url`] ?? url;
    }
    return [{ ...profile, provider: catalogProvider(profile), baseUrl, sources }];
  });
}

/** Evidence about one address says nothing of another, so it is stored with this. */
export function addressOf(service: CatalogService): string {
  return Object.values(service.sources).join(" ");
}
