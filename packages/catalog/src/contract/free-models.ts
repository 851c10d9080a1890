// The catalog as other extensions see it.
import type { FreeModel, FreeModels } from "@pi-thrift/core";
import { load } from "@pi-thrift/extension-kit";
import type { CatalogEntry } from "../listing.ts";
import { scoreOf, strongestFirst } from "../ranking/scores.ts";
import type { CatalogDeps } from "../state/deps.ts";
import { defaultBudget } from "./budget.ts";

function freeModel(entry: CatalogEntry & { score: number | undefined }): FreeModel {
  const { name, service, model, score } = entry;
  return {
    name,
    service: service.name,
    serviceId: service.id,
    tools: model.tools,
    mayTrain: model.mayTrain,
    local: service.local,
    score,
    budgetTokens: defaultBudget(entry),
    thinkingModes: model.modes.map((mode) => mode.name),
    allowances: model.allowances,
  };
}

export function offerFreeModels(deps: CatalogDeps): FreeModels {
  const { registry } = deps;
  return {
    list: () => strongestFirst(registry.list(), registry.scores()).map(freeModel),
    get(name) {
      const entry = registry.get(name);
      return entry && freeModel({ ...entry, score: scoreOf(registry.scores(), entry.model.id) });
    },
    services: async () => (await load(() => import("./services.ts"))).describeServices(deps),
    refresh: async () => void (await deps.refresh({ findsServers: true })),
    askForKey: async (id, ctx) =>
      (await load(() => import("./ask-for-key.ts"))).askForKey(deps, id, ctx),
  };
}
