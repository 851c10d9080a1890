// The table of services. Each one's rules are in its own file, which loads only for a refresh.
import type { CatalogSettings } from "../settings.ts";
import type { Rules } from "./rules.ts";

export interface Service {
  /** Its name in Pi, in the cache and in a snapshot. */
  provider: string;
  name: string;
  /** At most four columns. */
  shortName: string;
  /** The only place that inference may go. */
  baseUrl: string;
  /** The documents that hold the evidence, by the names that the rules know them by. */
  sources: Record<string, string>;
  /** Whether a request made outside a pool waits for its allowance. */
  paced: boolean;
  rules(): Promise<Rules>;
}

function tidy(baseUrl: string): string {
  return new URL(baseUrl).href.replace(/\/+$/, "");
}

/** The services that the user has not left out, in order of preference. */
export function servicesIn({ services: { kilo, ovh } }: CatalogSettings): Service[] {
  const services: (Service | false)[] = [
    kilo && {
      provider: "free-kilo",
      name: "Kilo",
      shortName: "Kilo",
      baseUrl: tidy(kilo.baseUrl),
      sources: { list: `${tidy(kilo.baseUrl)}/models` },
      paced: false,
      rules: async () => (await import("./kilo.ts")).kilo,
    },
    ovh && {
      provider: "free-ovh",
      name: "OVHcloud",
      shortName: "OVH",
      baseUrl: tidy(ovh.baseUrl),
      sources: { list: `${tidy(ovh.baseUrl)}/models`, catalog: ovh.catalogUrl },
      paced: true,
      rules: async () => (await import("./ovh.ts")).ovh,
    },
  ];
  return services.filter((service) => service !== false);
}

/** Evidence about one address says nothing of another, so it is stored with this. */
export function addressOf(service: Service): string {
  return Object.values(service.sources).join(" ");
}
