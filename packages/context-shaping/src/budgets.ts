// How many input tokens the settings allow a request to a model.
import type { Api, Model } from "@mariozechner/pi-ai";
import { isPool, type ModelRef, modelName } from "@pi-thrift/core";
import { inputBudget, lowest } from "@pi-thrift/quota/size/budget";

type Budgets = Record<string, number>;

/** The model's own key, or else its provider's. */
export function configuredBudget(model: ModelRef, budgets: Budgets): number | undefined {
  const key = [modelName(model), model.provider].find((each) => Object.hasOwn(budgets, each));
  return key === undefined ? undefined : budgets[key];
}

/** The configured budget, or else `defaultTokens`, lowered by the window. A pool's is at most what its largest member takes. */
export function budgetOf(
  model: Model<Api>,
  budgets: Budgets,
  poolCeiling: () => number | undefined,
  defaultTokens?: number,
): number | undefined {
  const configured = configuredBudget(model, budgets) ?? defaultTokens;
  if (!isPool(model)) return configured && Math.min(configured, inputBudget(model));
  const budget = lowest(configured, poolCeiling());
  return Number.isFinite(budget) ? budget : undefined;
}
