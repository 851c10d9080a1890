// Holds the settings and the session, and keeps Pi's models in step with the pools that are on.
import { createProvider, type Model, type ProviderStreams } from "@mariozechner/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { modelRef, POOL_HEADERS, POOL_PROVIDER, THINKING_LEVELS } from "@pi-thrift/core";
import { userSettingsPath } from "@pi-thrift/extension-kit/host";
import { readSettings } from "@pi-thrift/extension-kit/settings";
import { refuseUnchosen } from "@pi-thrift/extension-kit/swap/callers";
import {
  isOn,
  type Pool,
  PoolSettings,
  type Pools,
  poolModel,
  ROUTER,
  SETTINGS_FILE,
} from "./settings.ts";

/** Pi's footer shows this until a member has answered, and that member's window from then on. */
const NOMINAL_WINDOW_TOKENS = 128_000;

const ROUTER_AUTH = { apiKey: "pool", headers: POOL_HEADERS };

export interface PoolExtension {
  pi: ExtensionAPI;
  /** Undefined before the session starts and after it ends. */
  ctx: ExtensionContext | undefined;
  /** Aborted when the session ends. */
  closed: AbortSignal;
  pools: Map<string, Pool>;
  /** Why the settings file cannot be used, if it cannot. */
  broken: string | undefined;
  /** Why Pi does not list this model, given as "free-pool/NAME". */
  whyOff(model: string): string;
  reload(): Promise<void>;
  use(pools: Pools): void;
  close(): void;
}

/** Its limits are out of reach, so that Pi leaves the sizing of a request to the pool. */
function routerModel(id: string): Model<string> {
  return {
    id,
    name: id,
    provider: ROUTER,
    api: ROUTER,
    baseUrl: "",
    reasoning: true,
    thinkingLevelMap: { xhigh: "xhigh", max: "max" },
    input: ["text", "image"],
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    contextWindow: 100_000_000,
    maxTokens: 1_000_000,
  };
}

export function createExtension(
  pi: ExtensionAPI,
  stream: ProviderStreams["streamSimple"],
): PoolExtension {
  const closing = new AbortController();
  /** The pools that Pi lists, and whether each offers Pi's thinking levels. */
  let listed = new Map<string, boolean>();

  // The virtual model makes a resumed conversation stay on the pool; the provider makes hops quick.
  function list(wanted: Map<string, boolean>): void {
    for (const name of listed.keys()) {
      if (!wanted.has(name)) pi.unregisterVirtualModel(POOL_PROVIDER, name);
    }
    listed = wanted;
    if (wanted.size === 0) return;
    const models = [...wanted.keys()].map(routerModel);
    pi.registerProvider(
      createProvider({
        id: ROUTER,
        auth: { apiKey: { name: "No key", resolve: async () => ({ auth: ROUTER_AUTH }) } },
        models,
        filterModels: () => [],
        api: { stream, streamSimple: stream },
      }),
    );
    for (const model of models) {
      pi.registerVirtualModel({
        provider: POOL_PROVIDER,
        id: model.id,
        name: `Free pool: ${model.id}`,
        contextWindow: NOMINAL_WINDOW_TOKENS,
        thinkingLevels: wanted.get(model.id) ? [...THINKING_LEVELS] : ["off"],
        async route({ thinkingLevel }, ctx) {
          refuseUnchosen(pi, ctx, poolModel(model.id));
          // Another extension may call a pool before the session has started for this one.
          if (!closing.signal.aborted) extension.ctx ??= ctx;
          // Pi checks a new provider in the background, and the first request can come sooner.
          const { modelRegistry } = ctx;
          if (!modelRegistry.hasConfiguredAuth(model))
            await modelRegistry.refresh({ allowNetwork: false });
          return { model, thinkingLevel };
        },
      });
    }
  }

  const extension: PoolExtension = {
    pi,
    ctx: undefined,
    closed: closing.signal,
    pools: new Map(),
    broken: undefined,
    whyOff(model) {
      if (extension.broken) return `No pool is on. ${extension.broken}`;
      const { id } = modelRef(model);
      const pool = extension.pools.get(id);
      const state = pool?.enabled
        ? "needs a service or two members"
        : pool
          ? "is off"
          : "does not exist";
      return `That pool ${state}. Run /free-pool ${id}.`;
    },
    async reload() {
      const settings = await readSettings(userSettingsPath(SETTINGS_FILE), PoolSettings);
      extension.use(settings.ok ? settings.value.pools : {});
      extension.broken = settings.ok ? undefined : settings.message;
    },
    use(pools) {
      extension.pools = new Map(Object.entries(pools));
      const wanted = [...extension.pools]
        .filter(([, pool]) => isOn(pool))
        .map(([name, { members }]) => [name, members.some((m) => m.thinking === "auto")] as const);
      if (wanted.join() !== [...listed].join()) list(new Map(wanted));
    },
    close() {
      extension.ctx = undefined;
      closing.abort();
    },
  };
  return extension;
}
