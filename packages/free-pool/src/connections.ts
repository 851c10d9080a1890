// What Pi and the catalog know of a member at this moment.
import { type Api, getSupportedThinkingLevels, type Model } from "@mariozechner/pi-ai";
import type { ModelRegistry } from "@mariozechner/pi-coding-agent";
import { type FreeModel, type FreeModels, modelRef } from "@pi-thrift/core";
import { isVirtual } from "@pi-thrift/extension-kit/pi/models";

export interface Connection {
  model: Model<Api>;
  /** Undefined for the user's own connection. */
  free: FreeModel | undefined;
  signedIn: boolean;
}

/** Undefined for a model that Pi does not list. */
export type Lookup = (name: string) => Connection | undefined;

/** Remembers its answers, so make one for each response or screen. */
export function createLookup(registry: ModelRegistry, catalog: FreeModels | undefined): Lookup {
  const known = new Map<string, Connection | undefined>();
  // `registry.find` rebuilds a provider's whole list at each call. This list is kept ready.
  const available = registry.getAvailable();
  const listed = new Map<string, readonly Model<Api>[]>();
  const everyModelOf = (provider: string): readonly Model<Api>[] => {
    const models = listed.get(provider) ?? registry.getProvider(provider)?.getModels() ?? [];
    listed.set(provider, models);
    return models;
  };
  return (name) => {
    if (known.has(name)) return known.get(name);
    const { provider, id } = modelRef(name);
    const isIt = (each: Model<Api>): boolean => each.id === id && each.provider === provider;
    const model = available.find(isIt) ?? everyModelOf(provider).find(isIt);
    // A virtual model could route anywhere, or back to a pool.
    const found =
      model && !isVirtual(model)
        ? { model, free: catalog?.get(name), signedIn: registry.hasConfiguredAuth(model) }
        : undefined;
    known.set(name, found);
    return found;
  };
}

/** What a member's `thinking` may be. */
export function thinkingChoices({ model, free }: Connection): string[] {
  const modes = free?.thinkingModes ?? getSupportedThinkingLevels(model);
  return [...new Set(["default", "auto", ...modes])];
}
