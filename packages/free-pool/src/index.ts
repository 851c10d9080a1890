import { createProvider, lazyStream, type Model, type ProviderStreams } from "@mariozechner/pi-ai";
import type { ModelRegistry } from "@mariozechner/pi-coding-agent";
import { POOL_PROVIDER } from "@pi-thrift/core";
import { defineExtension, userSettingsPath } from "@pi-thrift/core/host";
import { warn } from "@pi-thrift/core/output";
import { readSettings } from "@pi-thrift/core/settings";
import { hop } from "./hop.ts";
import { PoolSettings, SETTINGS_FILE } from "./settings.ts";

const ROUTER = "free-pool-router";

export default defineExtension(async (pi) => {
  const settings = await readSettings(userSettingsPath(SETTINGS_FILE), PoolSettings);
  if (!settings.ok) {
    pi.on("session_start", (_event, ctx) => warn(ctx, settings.message, "error"));
    return;
  }
  const { pools } = settings.value;
  const cooldowns = new Map<string, number>();
  let registry: ModelRegistry | undefined;

  const streamSimple: ProviderStreams["streamSimple"] = (model, context, options) =>
    lazyStream(model, async () => {
      const pool = pools[model.id];
      if (!pool || !registry) throw new Error(`There is no pool "${model.id}".`);
      return hop(pool, cooldowns, registry, context, options);
    });
  const names = Object.keys(pools).filter((name) => pools[name]?.enabled);
  const models = names.map(
    (id): Model<string> => ({
      id,
      name: id,
      provider: ROUTER,
      api: ROUTER,
      baseUrl: "",
      reasoning: false,
      input: ["text", "image"],
      cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
      contextWindow: 100_000_000,
      maxTokens: 16_384,
    }),
  );
  pi.registerProvider(
    createProvider({
      id: ROUTER,
      auth: { apiKey: { name: "No key", resolve: async () => ({ auth: { apiKey: "pool" } }) } },
      models,
      filterModels: () => [],
      api: { stream: streamSimple, streamSimple },
    }),
  );
  // The virtual model makes a resumed conversation stay on the pool; the provider makes hops quick.
  for (const model of models) {
    pi.registerVirtualModel({
      provider: POOL_PROVIDER,
      id: model.id,
      name: `Free pool: ${model.id}`,
      route({ thinkingLevel }, ctx) {
        registry = ctx.modelRegistry;
        return { model, thinkingLevel };
      },
    });
  }
});
