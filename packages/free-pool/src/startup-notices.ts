// What is wrong with the pools, as far as can be seen without loading them.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { type FreeModels, modelRef } from "@pi-thrift/core";
import { createLookup } from "./connections.ts";
import { isOn, type Pool } from "./settings.ts";

const MAX_NAMED = 5;

export function startupNotices(
  pools: Map<string, Pool>,
  { modelRegistry }: ExtensionContext,
  catalog: FreeModels | undefined,
): string[] {
  const lookup = createLookup(modelRegistry, catalog);
  /** A service whose list has not come yet has lost nothing. */
  const isAwaited = (model: string): boolean =>
    modelRegistry.getProvider(modelRef(model).provider)?.getModels().length === 0;
  return [...pools].flatMap(([name, pool]) => {
    const fix = `Run /free-pool ${name}.`;
    if (!pool.enabled) return [];
    if (!isOn(pool)) return `Pool "${name}" is off: it needs a service or two members. ${fix}`;
    if (pool.services.length > 0 && !catalog) {
      return `Pool "${name}" names services, which need pi-thrift's catalog. Turn it on with pi config.`;
    }
    const gone = pool.members
      .map(({ model }) => model)
      .filter((each) => !lookup(each) && !isAwaited(each));
    if (gone.length === 0) return [];
    const more = gone.length > MAX_NAMED ? ` and ${gone.length - MAX_NAMED} more` : "";
    return `No longer listed, in pool "${name}": ${gone.slice(0, MAX_NAMED).join(", ")}${more}. ${fix}`;
  });
}
