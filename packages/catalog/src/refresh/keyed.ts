// Reads the evidence of a service that needs a key, and watches what its answers show of that key.
import { type Allowance, messageOf } from "@pi-thrift/core";
import { load } from "@pi-thrift/extension-kit";
import { keyHeaders } from "../access/keys.ts";
import { causeToStop } from "../access/signs.ts";
import type { Stop } from "../access/stops.ts";
import type { SourceResults } from "../evidence/service-record.ts";
import type { CatalogService } from "../services.ts";
import type { CatalogDeps } from "../state/deps.ts";
import { type ReadOptions, readService } from "./sources.ts";

export interface Evidence {
  results: SourceResults;
  /** The key's own, where the service reports them. */
  allowances?: Allowance[];
}

/** Undefined if the service turns out to be closed. `known` are rows that need not be read again. */
export async function readWithKey(
  { access, session }: CatalogDeps<"access" | "session">,
  service: CatalogService,
  known: SourceResults | undefined,
): Promise<Evidence | undefined> {
  const key = await access.open(service);
  if ("state" in key) return undefined;
  const { signal } = session;
  let cause: Stop["cause"] | undefined;
  const keyed: ReadOptions = {
    signal,
    headers: keyHeaders(service, key),
    onResponse(response) {
      cause ??= causeToStop(service, response, Date.now());
    },
  };
  const { publicList, usagePath } = service.catalog.key ?? {};
  const usage = usagePath ? await load(() => import("./daily-use.ts")) : undefined;
  const [results, use] = await Promise.all([
    known ?? readService(service, publicList ? { signal } : keyed),
    usage?.readDailyUse(service, keyed),
  ]);
  if (cause) return void (await access.stop(service, key, cause));
  const report = (error: unknown): void => session.warnOnce(messageOf(error));
  return { results, allowances: use && (await usage?.seedLedger(service, use, report)) };
}
