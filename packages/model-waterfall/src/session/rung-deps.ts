// Answers the rungs' questions from the running Pi.
import { clampThinkingLevel, type ModelThinkingLevel } from "@mariozechner/pi-ai";
import {
  type ExtensionAPI,
  type ExtensionContext,
  readStoredCredential,
} from "@mariozechner/pi-coding-agent";
import { modelName } from "@pi-thrift/core";
import { statePath } from "@pi-thrift/extension-kit/host";
import { warn } from "@pi-thrift/extension-kit/output";
import type { AnyModel, RungDeps } from "../rungs/rung.ts";
import { type Cache, openCache } from "../usage/cache.ts";

export function createRungDeps(
  ctx: ExtensionContext,
  thinkingLevel: RungDeps["thinkingLevel"],
): RungDeps {
  const registry = ctx.modelRegistry;
  return {
    env: process.env,
    thinkingLevel,
    findModel: (provider, id) => registry.find(provider, id),
    access(model) {
      if (!registry.hasConfiguredAuth(model)) return "none";
      if (!registry.isUsingOAuth(model)) return "key";
      const { provider, id } = model;
      const listed = registry.getAvailable().some((m) => m.id === id && m.provider === provider);
      return listed ? "login" : "not-in-plan";
    },
    credential(provider) {
      const stored = readStoredCredential(provider);
      return stored?.type === "oauth" ? stored : undefined;
    },
    // The provider's headers, not a model's: those of Copilot's models name another client.
    renew: async (provider) => (await registry.getProviderAuth(provider))?.auth.headers ?? {},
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

export function openUserCache(ctx: ExtensionContext): Cache {
  return openCache(statePath("waterfall-readings.json"), (problem) =>
    warn(ctx, `Quota readings are not being cached. ${problem}`),
  );
}
