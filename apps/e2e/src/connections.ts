// Pi's models.json for the simulator's keyed services.
import type { Simulator } from "@pi-thrift/simulator";

/** Each service becomes the provider "sim-<name>", so none is mistaken for one built into Pi. */
export function modelsFile(simulator: Simulator): { providers: Record<string, object> } {
  const keyed = Object.entries(simulator.services).filter(([, service]) => service.key);
  const providers = keyed.map(([name, { key, models }]) => [
    `sim-${name}`,
    {
      baseUrl: `${simulator.url}/${name}`,
      api: "openai-completions",
      apiKey: key,
      models: models.map(({ id, contextWindow, maxTokens, images, thinkingModes }) => ({
        id,
        contextWindow,
        maxTokens,
        reasoning: thinkingModes !== undefined,
        input: images ? ["text", "image"] : ["text"],
      })),
    },
  ]);
  return { providers: Object.fromEntries(providers) };
}

/** The `services` key of free-catalog.json. */
export function catalogServices({ url }: Simulator): Record<string, Record<string, string>> {
  return {
    kilo: { baseUrl: `${url}/kilo` },
    ovh: { baseUrl: `${url}/ovh`, catalogUrl: `${url}/ovh/catalog` },
  };
}
