// Answers the rungs' questions from the running Pi.
import { clampThinkingLevel, type ModelThinkingLevel } from "@mariozechner/pi-ai";
import {
  type ExtensionAPI,
  type ExtensionContext,
  readStoredCredential,
} from "@mariozechner/pi-coding-agent";
import { modelName } from "@pi-thrift/core";
import { defaultAmong } from "@pi-thrift/extension-kit/pi/default-model";
import { PLANS, rungOfProvider } from "../plans.ts";
import type { AnyModel, RungDeps } from "../rungs/rung.ts";

export function createRungDeps(
  ctx: ExtensionContext,
  thinkingLevel: RungDeps["thinkingLevel"],
): RungDeps {
  const registry = ctx.modelRegistry;
  return {
    env: process.env,
    thinkingLevel,
    findModel: (provider, id) => registry.find(provider, id),
    defaultModel(provider) {
      const models = registry.getAvailable().filter((model) => model.provider === provider);
      if (models.length === 0) return undefined;
      const recommended = registry.getProvider(provider)?.getDefaultModelId?.();
      return models.find(({ id }) => id === recommended) ?? defaultAmong(models);
    },
    access(model) {
      if (!registry.hasConfiguredAuth(model)) return "none";
      if (!registry.isUsingOAuth(model)) return "key";
      const { provider, id } = model;
      const listed = registry.getAvailable().some((m) => m.id === id && m.provider === provider);
      return listed ? "login" : "not-in-plan";
    },
    credential(provider) {
      const stored = readStoredCredential(provider);
      if (stored?.type === "oauth") return stored;
      const id = rungOfProvider(provider);
      const keys = id && PLANS[id].keyVariables?.map((name) => process.env[name]);
      return keys && { access: stored?.key ?? `key ${keys}` };
    },
    // The provider's headers, not a model's: those of Copilot's models name another client.
    renew: async (provider) => (await registry.getProviderAuth(provider))?.auth ?? {},
  };
}

/** The level that Pi would give a session that started on this model. */
export function startingLevel(
  pi: ExtensionAPI,
  model: AnyModel,
  asked?: ModelThinkingLevel,
): ModelThinkingLevel {
  const { modelThinkingLevels, defaultThinkingLevel } = pi.getSettings();
  const level = asked ?? modelThinkingLevels?.[modelName(model)] ?? defaultThinkingLevel;
  return clampThinkingLevel(model, level ?? "medium");
}
