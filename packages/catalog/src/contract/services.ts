// Each service in the few facts that a user decides by.
import type { FreeService } from "@pi-thrift/core";
import { catalogProvider } from "@pi-thrift/quota/services";
import { PROFILES } from "../services.ts";
import { SETTINGS_FILE } from "../settings.ts";
import type { CatalogDeps } from "../state/deps.ts";
import { requestsPerDay } from "./requests-per-day.ts";

export function describeServices({ registry }: CatalogDeps<"registry">): FreeService[] {
  return PROFILES.map((profile) => {
    const service = registry.services.find(({ id }) => id === profile.id);
    const all = service ? registry.list(service).map(({ model }) => model) : [];
    const models = all.filter(({ tools }) => tools);
    const training = models.length > 0 ? models.map((it) => it.mayTrain) : [profile.mayTrain];
    const state = service ? (all.length > 0 ? "ready" : "not-found") : "off";
    const why = {
      ready: undefined,
      "not-found": "Its list has not been read.",
      off: `${SETTINGS_FILE} leaves it out.`,
    };
    return {
      id: profile.id,
      name: profile.name,
      provider: catalogProvider(profile),
      state,
      why: why[state],
      local: false,
      models: models.length,
      requestsPerDay: requestsPerDay(models.map(({ allowances }) => allowances)),
      mayTrain: training.includes(true) || (training.includes(undefined) ? undefined : false),
      terms: undefined,
      keyUrl: undefined,
    };
  });
}
