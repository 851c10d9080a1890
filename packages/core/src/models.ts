// Models are named "provider/id" in settings, state and messages. The id may hold slashes too.

export interface ModelRef {
  provider: string;
  id: string;
}

export const MODEL_NAME = /^[^/\s]+\/\S+$/;

/** The provider under which every pool is listed. */
export const POOL_PROVIDER = "free-pool";

export function isPool({ provider }: { provider: string }): boolean {
  return provider === POOL_PROVIDER;
}

export function modelName(model: ModelRef): string {
  return `${model.provider}/${model.id}`;
}

/** Splits a name that matches `MODEL_NAME`. */
export function modelRef(name: string): ModelRef {
  const slash = name.indexOf("/");
  return { provider: name.slice(0, slash), id: name.slice(slash + 1) };
}

export function isLoopback(address: string): boolean {
  return /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(URL.parse(address)?.hostname ?? "");
}

const LOCAL_SERVER = /llama[._-]?cpp|llama-?server|ollama|lm-?studio|vllm|mlx/i;
const LOCAL_SERVER_PORTS = new Set(["9931", "11434", "1234"]);

/** Ollama names so the models that it passes on to its cloud. */
export function isCloudTag(id: string): boolean {
  return /[:-]cloud$/.test(id);
}

/**
 * Whether the model runs on this machine. A loopback address alone does not show it: gateways and
 * tunnels listen there too, and Ollama passes its cloud models on.
 */
export function isLocalModel({ provider, id, baseUrl }: ModelRef & { baseUrl: string }): boolean {
  if (!isLoopback(baseUrl) || isCloudTag(id)) return false;
  return LOCAL_SERVER.test(provider) || LOCAL_SERVER_PORTS.has(new URL(baseUrl).port);
}
