// Where a service's own key is: with Pi, or in the environment.
import { type KeyedProvider, keyReader } from "@pi-thrift/extension-kit/keys";
import type { CatalogService } from "../services.ts";

export interface Key {
  value: string;
  /** Where the user can change it, such as "GROQ_API_KEY". */
  place: string;
}

export type KeySource = { provider: string } | { variable: string };

/**
 * The best first: one given to the catalog, Pi's for the service, its variable, any other of Pi's.
 * A key that Pi would send anywhere else, such as to a company's gateway, is not the service's.
 */
export function keySources(service: CatalogService, providers: KeyedProvider[]): KeySource[] {
  const { origin } = new URL(service.officialUrl);
  const isOfficial = (url: string): boolean => URL.parse(url)?.origin === origin;
  const isHere = (url: string): boolean =>
    isOfficial(url) || `${url}/`.startsWith(`${service.baseUrl}/`);
  const named = [service.provider, service.id].flatMap((name) =>
    providers.filter(({ id, baseUrls }) => id === name && baseUrls.every(isHere)),
  );
  const others = providers.filter(
    (each) => each.baseUrls.length > 0 && each.baseUrls.every(isOfficial) && !named.includes(each),
  );
  const { keyVariable: variable } = service;
  return [
    ...named.map(({ id }) => ({ provider: id })),
    ...(variable && process.env[variable]?.trim() ? [{ variable }] : []),
    ...others.map(({ id }) => ({ provider: id })),
  ];
}

/** Anything else could not go in a header, and the error for that would quote it. */
export function isKey(text: string): boolean {
  return /^[!-~]{1,4096}$/.test(text);
}

export type KeyResolver = (sources: KeySource[]) => Promise<Key | undefined>;

/** It sees later changes to auth.json and the environment, but not to models.json. */
export function keyResolver(): KeyResolver {
  const readers = new Map<string, ReturnType<typeof keyReader>>();
  async function read(source: KeySource): Promise<string | undefined> {
    if ("variable" in source) return process.env[source.variable];
    const reader = readers.get(source.provider) ?? keyReader(source.provider);
    readers.set(source.provider, reader);
    return (await reader)();
  }
  return async (sources) => {
    for (const source of sources) {
      const value = (await read(source).catch(() => undefined))?.trim() ?? "";
      const place = "variable" in source ? source.variable : `Pi's key for ${source.provider}`;
      if (isKey(value)) return { value, place };
    }
    return undefined;
  };
}

export function keyHeaders({ catalog }: CatalogService, { value }: Key): Record<string, string> {
  return catalog.key?.header
    ? { [catalog.key.header]: value }
    : { authorization: `Bearer ${value}` };
}

/** For a request whose address has been checked, and which follows no redirect. */
export function fetchWithKey(service: CatalogService, key: Key, send: typeof fetch): typeof fetch {
  return (input, init) =>
    send(input, { ...init, headers: { ...init?.headers, ...keyHeaders(service, key) } });
}
