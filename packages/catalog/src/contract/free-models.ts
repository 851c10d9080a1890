// The catalog as other extensions see it.
import { type FreeModel, type FreeModels, UserError } from "@pi-thrift/core";
import { load } from "@pi-thrift/extension-kit";
import type { CatalogEntry } from "../listing.ts";
import type { CatalogDeps } from "../state/deps.ts";

function freeModel({ name, service, model }: CatalogEntry): FreeModel {
  const { tools, mayTrain, allowances } = model;
  return {
    name,
    service: service.name,
    serviceId: service.id,
    tools,
    mayTrain,
    local: false,
    score: undefined,
    budgetTokens: undefined,
    thinkingModes: model.modes.map((mode) => mode.name),
    allowances,
  };
}

export function offerFreeModels(deps: CatalogDeps): FreeModels {
  const { registry } = deps;
  return {
    list: () =>
      registry
        .list()
        .map(freeModel)
        .sort((a, b) => Number(b.tools) - Number(a.tools)),
    get(name) {
      const entry = registry.get(name);
      return entry && freeModel(entry);
    },
    services: async () => (await load(() => import("./services.ts"))).describeServices(deps),
    refresh: async () => void (await deps.refresh()),
    askForKey: (id) => Promise.reject(new UserError(`${id} takes no key.`)),
  };
}
