// Each service in the few facts that a user decides by.
import type { FreeService } from "@pi-thrift/core";
import { catalogProvider } from "@pi-thrift/quota/services";
import { type CatalogService, PROFILES } from "../services.ts";
import { SETTINGS_FILE } from "../settings.ts";
import type { CatalogDeps } from "../state/deps.ts";
import type { RecordStore } from "../state/records.ts";
import { requestsPerDay } from "./requests-per-day.ts";

type ServicesDeps = CatalogDeps<"registry" | "records">;

function whyNone(
  { name, provider, catalog, rootUrl }: CatalogService,
  records: RecordStore,
): string {
  const list = records.byProvider.get(provider)?.sources.list;
  if (list && !list.failure) {
    return catalog.server
      ? `${name} has no chat model loaded.`
      : `${name} lists no free chat model.`;
  }
  if (catalog.server) return `No ${name} server was found at ${rootUrl}.`;
  return `${name}'s list has not been read${list?.failure ? ` (${list.failure.why})` : ""}.`;
}

async function stateOf(
  { registry, records }: ServicesDeps,
  service: CatalogService | undefined,
): Promise<Pick<FreeService, "state" | "why">> {
  if (!service) return { state: "off", why: `${SETTINGS_FILE} leaves it out.` };
  if (registry.list(service).length > 0) return { state: "ready", why: undefined };
  return (
    registry.closure(service) ?? { state: "not-found", why: whyNone(service, await records()) }
  );
}

export function describeServices(deps: ServicesDeps): Promise<FreeService[]> {
  const { registry } = deps;
  const described = PROFILES.map(async (profile): Promise<FreeService> => {
    const { id, name, catalog } = profile;
    const service = registry.services.find((each) => each.id === id);
    const local = service?.local ?? catalog.server !== undefined;
    const all = service ? registry.list(service).map(({ model }) => model) : [];
    const models = all.filter(({ tools }) => tools);
    const training =
      models.length > 0 ? models.map((it) => it.mayTrain) : [local ? false : profile.mayTrain];
    const perDay = requestsPerDay(models.map(({ allowances }) => allowances));
    return {
      id,
      name,
      provider: catalogProvider(profile),
      ...(await stateOf(deps, service)),
      local,
      models: models.length,
      requestsPerDay: catalog.server
        ? Number.POSITIVE_INFINITY
        : (catalog.reportedPerDay ?? perDay),
      mayTrain: training.includes(true) || (training.includes(undefined) ? undefined : false),
      terms: catalog.terms,
      keyUrl: catalog.key?.url,
    };
  });
  return Promise.all(described);
}
