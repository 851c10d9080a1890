// How Pi and the catalog reach the simulator's services.
import { SERVICES } from "@pi-thrift/quota/services";
import type { Simulator } from "@pi-thrift/simulator";

const OWN_CONNECTIONS = ["groq", "gemini", "nim", "plain"];
const KEYED = ["openrouter", "nvidia", "google", "groq", "zai", "requesty"] as const;
const SERVERS = ["llama.cpp", "ollama", "lmstudio"] as const;

/** Each service becomes the provider "sim-<name>", so none is mistaken for one built into Pi. */
export function modelsFile(simulator: Simulator): { providers: Record<string, object> } {
  const keyed = Object.entries(simulator.services).filter(([name]) =>
    OWN_CONNECTIONS.includes(name),
  );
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

/** The `services` key of free-catalog.json. The local servers are off, but for `servers`. */
export function catalogServices(
  { url }: Simulator,
  servers: readonly (typeof SERVERS)[number][] = [],
): Record<string, Record<string, string> | false> {
  return {
    kilo: { baseUrl: `${url}/kilo` },
    ovh: { baseUrl: `${url}/ovh`, catalogUrl: `${url}/ovh/catalog` },
    ...Object.fromEntries(SERVERS.map((id) => [id, false])),
    ...Object.fromEntries([...KEYED, ...servers].map((id) => [id, { baseUrl: `${url}/${id}` }])),
  };
}

/** The environment variables with these services' keys, or with all six. */
export function catalogKeys(
  { services }: Simulator,
  ids: readonly (typeof KEYED)[number][] = KEYED,
): Record<string, string> {
  const variable = (id: string): unknown => SERVICES.find((each) => each.id === id)?.keyVariable;
  return Object.fromEntries(ids.map((id) => [variable(id), services[id].key]));
}
