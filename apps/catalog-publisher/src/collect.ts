// Decides what the next snapshot holds, or that there must not be one.
import { advance } from "@pi-thrift/catalog/evidence/advance";
import type { Dossier, Readings } from "@pi-thrift/catalog/evidence/dossier";
import { isUsable, type Listing, stateOf } from "@pi-thrift/catalog/listing";
import { readService } from "@pi-thrift/catalog/refresh/sources";
import type { Service } from "@pi-thrift/catalog/services/index";
import { UserError } from "@pi-thrift/core/errors";

export interface Collected {
  service: Service;
  dossier: Dossier;
}

export interface Baseline {
  /** The last snapshot's dossiers, by provider. */
  previous: Record<string, Dossier>;
  /** For when a service has really stopped offering free models. */
  allowEmpty: boolean;
}

export function usableIn({ models, judgedAtMs }: Dossier): Listing[] {
  return models.filter((model) => isUsable(stateOf(model, judgedAtMs)));
}

function faultsOf(
  { service, dossier }: Collected,
  readings: Readings,
  baseline: Baseline,
): string[] {
  const faults = Object.entries(readings).flatMap(([name, reading]) =>
    reading.kind === "invalid" ? [`${service.name}'s ${name} is invalid: ${reading.why}.`] : [],
  );
  const last = baseline.previous[service.provider];
  const before = last ? usableIn(last).length : 0;
  if (before > 0 && usableIn(dossier).length === 0 && !baseline.allowEmpty) {
    faults.push(
      `${service.name} had ${before} free chat models and now has none. If that is true, run once with --allow-empty.`,
    );
  }
  return faults;
}

/** A source that is down keeps its last rows. Throws a `UserError` for a result not fit to publish. */
export async function collect(services: Service[], baseline: Baseline): Promise<Collected[]> {
  const faults: string[] = [];
  const collected = await Promise.all(
    services.map(async (service) => {
      const [readings, rules] = await Promise.all([readService(service), service.rules()]);
      const dossier = advance(baseline.previous[service.provider], readings, rules, Date.now());
      faults.push(...faultsOf({ service, dossier }, readings, baseline));
      return { service, dossier };
    }),
  );
  const empty = collected.every(({ dossier }) => usableIn(dossier).length === 0);
  if (faults.length === 0 && empty && !baseline.allowEmpty) {
    const sources = collected.flatMap(({ dossier }) => Object.values(dossier.sources));
    const causes = sources.flatMap(({ failure }) => (failure ? [` ${failure.why}.`] : []));
    faults.push(`No service has a free chat model.${causes.join("")}`);
  }
  if (faults.length > 0) throw new UserError(faults.join("\n"));
  return collected;
}
