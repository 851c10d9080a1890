// Models are named "provider/id" in settings, state and messages. The id may hold slashes too.

export interface ModelRef {
  provider: string;
  id: string;
}

export const MODEL_NAME = /^[^/\s]+\/\S+$/;

/** The provider under which every pool is listed. */
export const POOL_PROVIDER = "free-pool";

export function modelName(model: ModelRef): string {
  return `${model.provider}/${model.id}`;
}

/** Splits a name that matches `MODEL_NAME`. */
export function modelRef(name: string): ModelRef {
  const slash = name.indexOf("/");
  return { provider: name.slice(0, slash), id: name.slice(slash + 1) };
}
