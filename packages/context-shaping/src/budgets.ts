// How many input tokens a request to a model may have.
import type { Readiness } from "@pi-thrift/core/contracts";
import { type ModelRef, modelName, POOL_PROVIDER } from "@pi-thrift/core/models";

interface Sized extends ModelRef {
  contextWindow: number;
  maxTokens: number;
}

/** Pi keeps this much of a window clear when it works out `max_tokens`. */
export const PI_SAFETY_TOKENS = 4096;

export function lowest(...limits: (number | undefined)[]): number {
  return Math.min(...limits.filter((limit) => limit !== undefined));
}

/** The part of a window that is left for the reply. */
export function replyTokens({ contextWindow, maxTokens }: Sized): number {
  return Math.min(maxTokens, 8192, Math.max(1024, Math.floor(contextWindow / 8)));
}

/** Undefined for a virtual model that states no window. */
export function windowBudget(model: Sized): number | undefined {
  if (!(model.contextWindow > 0)) return undefined;
  const left = model.contextWindow - PI_SAFETY_TOKENS - replyTokens(model);
  return Math.max(left, Math.floor(model.contextWindow / 3));
}

export function isPool({ provider }: ModelRef): boolean {
  return provider === POOL_PROVIDER;
}

/** The model's own key, or else its provider's. */
export function configuredBudget(
  model: ModelRef,
  budgets: Record<string, number>,
): number | undefined {
  const key = [modelName(model), model.provider].find((each) => Object.hasOwn(budgets, each));
  return key === undefined ? undefined : budgets[key];
}

/**
 * The configured budget, lowered by what the pool has learned and by the window. With none
 * configured, only a pool has a budget: the most that any member takes.
 */
export function budgetOf(
  model: Sized,
  budgets: Record<string, number>,
  learned: () => Readiness | undefined,
): number | undefined {
  const configured = configuredBudget(model, budgets);
  if (configured === undefined && !isPool(model)) return undefined;
  const budget = lowest(
    configured,
    learned()?.ceilingTokens,
    isPool(model) ? undefined : windowBudget(model),
  );
  return Number.isFinite(budget) ? budget : undefined;
}
