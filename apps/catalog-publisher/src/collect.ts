// Decides what the next snapshot holds, or that there must not be one.

import type { ServiceRecord, SourceResults } from "@pi-thrift/catalog/evidence/service-record";
import { updateRecord } from "@pi-thrift/catalog/evidence/update-record";
import { isUsable, type Listing, stateOf } from "@pi-thrift/catalog/listing";
import { readerFor } from "@pi-thrift/catalog/lists/index";
import { readService } from "@pi-thrift/catalog/refresh/sources";
import type { CatalogService } from "@pi-thrift/catalog/services";
import { UserError } from "@pi-thrift/core";

export interface Collected {
  service: CatalogService;
  record: ServiceRecord;
}

export interface Baseline {
  /** The last snapshot's records, by provider. */
  previous: Record<string, ServiceRecord>;
  /** For when a service has really stopped offering free models. */
  allowEmpty: boolean;
}

export function usableIn({ models, judgedAtMs }: ServiceRecord): Listing[] {
  return models.filter((model) => isUsable(stateOf(model, judgedAtMs)));
}

function withoutScores(results: SourceResults, { catalog }: CatalogService): SourceResults {
  const { list } = results;
  const { scoreField } = catalog;
  if (!scoreField || list?.kind !== "rows") return results;
  const rows = list.rows.map((row) => row && { ...Object(row), [scoreField]: undefined });
  return { ...results, list: { ...list, rows } };
}

function problemsWith(
  { service, record }: Collected,
  results: SourceResults,
  baseline: Baseline,
): string[] {
  const faults = Object.entries(results).flatMap(([name, result]) =>
    result.kind === "invalid" ? [`${service.name}'s ${name} is invalid: ${result.why}.`] : [],
  );
  const last = baseline.previous[service.provider];
  const before = last ? usableIn(last).length : 0;
  if (before > 0 && usableIn(record).length === 0 && !baseline.allowEmpty) {
    faults.push(
      `${service.name} had ${before} free chat models and now has none. If that is true, run once with --allow-empty.`,
    );
  }
  return faults;
}

/** A source that is down keeps its last rows. Throws a `UserError` for a result not fit to publish. */
export async function collect(
  services: CatalogService[],
  baseline: Baseline,
): Promise<Collected[]> {
  const faults: string[] = [];
  const collected = await Promise.all(
    services.map(async (service) => {
      const [read, readList] = await Promise.all([readService(service), readerFor(service)]);
      const results = withoutScores(read, service);
      const { scores, ...record } = updateRecord(
        baseline.previous[service.provider],
        results,
        readList,
        Date.now(),
      );
      faults.push(...problemsWith({ service, record }, results, baseline));
      return { service, record };
    }),
  );
  const empty = collected.every(({ record }) => usableIn(record).length === 0);
  if (faults.length === 0 && empty && !baseline.allowEmpty) {
    const sources = collected.flatMap(({ record }) => Object.values(record.sources));
    const causes = sources.flatMap(({ failure }) => (failure ? [` ${failure.why}.`] : []));
    faults.push(`No service has a free chat model.${causes.join("")}`);
  }
  if (faults.length > 0) throw new UserError(faults.join("\n"));
  return collected;
}
