// Which model plays each role, and how large a request it takes.
import type { Api, AssistantMessage, Model } from "@mariozechner/pi-ai";
import {
  find,
  modelName,
  modelRef,
  POOL_PROVIDER,
  UserError,
  WATERFALL_ROLE,
} from "@pi-thrift/core";
import { inputBudget, lowest } from "@pi-thrift/quota/size/budget";
import { inputTokensOf } from "@pi-thrift/quota/size/estimate";
import type { ModelDeps, RoleEvent } from "./deps.ts";

export const ROLES = ["planner", "builder", "judge"] as const;
export type Role = (typeof ROLES)[number];

/** As the settings give it. For the waterfall that is only a stand-in: `followRole` finds its model. */
export function modelFor({ pi, ctx, config, selected }: ModelDeps, role: Role): Model<Api> {
  const registry = ctx.modelRegistry;
  const name = config.roles[role];
  if (name === WATERFALL_ROLE && !find(pi.events, "waterfall")) {
    throw new UserError(`The ${role} is "${name}", but the model waterfall is not installed.`);
  }
  if (name === undefined || name === WATERFALL_ROLE) {
    const model = (name ? undefined : registry.find(POOL_PROVIDER, role)) ?? selected;
    if (model) return model;
    throw new UserError(`There is no model for the ${role}. Select one with /model.`);
  }
  const { provider, id } = modelRef(name);
  const model = registry.find(provider, id);
  if (model) return model;
  throw new UserError(
    `The ${role}, ${name}, is not a model that Pi knows. Check "roles" in build-engine.json.`,
  );
}

/** Input tokens: the least of the model's window, its configured budget and its learned ceiling. */
export function budgetOf({ pi }: ModelDeps, model: Model<Api>): number {
  const budget = lowest(
    inputBudget({ ...model, contextWindow: model.contextWindow || 128_000 }),
    find(pi.events, "shaping")?.budget(model),
    find(pi.events, "capacity")?.readiness(modelName(model), Date.now())?.ceilingTokens,
  );
  return Math.floor(budget);
}

/** A pool's reply names the member that wrote it. */
export function usedBy({ provider, model, usage }: AssistantMessage): RoleEvent & { type: "used" } {
  const input = inputTokensOf(usage);
  return { type: "used", model: modelName({ provider, id: model }), input, output: usage.output };
}

export function textOf(reply: AssistantMessage): string {
  return reply.content.map((part) => (part.type === "text" ? part.text : "")).join("");
}
