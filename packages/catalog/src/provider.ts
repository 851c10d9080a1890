// A service's free models as a Pi provider.
import {
  type Api,
  type AssistantMessageEvent,
  lazyStream,
  type Model,
  type SimpleStreamOptions,
  type TranscriptContext,
} from "@mariozechner/pi-ai";
import type { ProviderConfig } from "@mariozechner/pi-coding-agent";
import { type PooledOptions, THINKING_LEVELS } from "@pi-thrift/core";
import type { Listing } from "./listing.ts";
import type { CatalogService } from "./services.ts";

export const ASSUMED_CONTEXT_TOKENS = 32_768;
const ASSUMED_OUTPUT_TOKENS = 4096;
const MAX_OUTPUT_TOKENS = 32_768;

/** Pi hands a provider the requests of one API only. The model's real one is chosen at each request. */
function registeredApi({ catalog }: CatalogService): Api {
  return catalog.api ?? "openai-completions";
}

export interface StreamRequest {
  model: Model<Api>;
  context: TranscriptContext;
  options: SimpleStreamOptions & PooledOptions;
}

export type Respond = (call: StreamRequest) => AsyncIterable<AssistantMessageEvent>;

/** Each Pi level that the model has, with the mode that stands for it. */
function levelMap({ modes }: Listing): Model<Api>["thinkingLevelMap"] {
  const entries = THINKING_LEVELS.map((level) => {
    const equal = modes.filter((mode) => mode.level === level);
    return [level, (equal.find(({ name }) => name === level) ?? equal[0])?.name ?? null];
  });
  return Object.fromEntries(entries);
}

export function piModel(service: CatalogService, model: Listing): Model<Api> {
  const { contextTokens = ASSUMED_CONTEXT_TOKENS, outputTokens = ASSUMED_OUTPUT_TOKENS } = model;
  const { countsOutput, limitTokens = Number.POSITIVE_INFINITY } = service.outputCharge ?? {};
  const mostTokens = Math.min(MAX_OUTPUT_TOKENS, countsOutput ? limitTokens / 2 : outputTokens);
  const reasoning = model.modes.some(({ level }) => level !== undefined);
  return {
    provider: service.provider,
    baseUrl: service.baseUrl,
    id: model.id,
    name: model.tools ? model.name : `${model.name} (no tools)`,
    api: registeredApi(service),
    contextWindow: contextTokens,
    // Services count max_tokens against the context, and often state the whole context as its limit.
    maxTokens: Math.min(outputTokens, Math.ceil(contextTokens / 4), mostTokens),
    reasoning,
    thinkingLevelMap: reasoning ? levelMap(model) : undefined,
    input: model.images ? ["text", "image"] : ["text"],
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    compat: {
      maxTokensField: "max_tokens",
      supportsDeveloperRole: false,
      supportsLongCacheRetention: false,
      supportsStore: false,
      supportsStrictMode: false,
    },
  };
}

/**
 * A config with a key, and not a `Provider`, which Pi counts as usable only after a check that a
 * start can overtake. Pi then passes over the user's free default model for one that may be paid.
 */
export function freeProvider(
  service: CatalogService,
  models: Listing[],
  responder: () => Promise<Respond>,
): ProviderConfig {
  return {
    name: `${service.name} (free)`,
    baseUrl: service.baseUrl,
    // Pi and its adapters insist on a key. This one is never sent: see inference/with-key.ts.
    apiKey: "anonymous",
    api: registeredApi(service),
    models: models.map((model) => piModel(service, model)),
    streamSimple(model, context, options = {}) {
      const start = async (): Promise<AsyncIterable<AssistantMessageEvent>> =>
        (await responder())({ model, context, options });
      return lazyStream(model, start, undefined, options.signal);
    },
  };
}
