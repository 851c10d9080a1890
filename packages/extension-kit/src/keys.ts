// The keys that Pi keeps, in auth.json and models.json. Pi's own code resolves and saves them, since
// a value may name a variable or a command, and the file has Pi's lock.
import type { ModelRuntime } from "@mariozechner/pi-coding-agent";
import * as v from "valibot";
import { readBytes } from "./files.ts";
import { userSettingsPath } from "./host.ts";
import { parseJson } from "./json.ts";
import { load } from "./lazy.ts";

const MAX_BYTES = 16 * 2 ** 20;

const Text = v.fallback(v.optional(v.string()), undefined);
const Configured = v.object({
  baseUrl: Text,
  apiKey: Text,
  models: v.fallback(v.optional(v.array(v.object({ baseUrl: Text })), []), []),
});
const ModelsFile = v.object({ providers: v.record(v.string(), Configured) });

export interface KeyedProvider {
  id: string;
  /** The addresses that models.json gives it. With none, it has Pi's own. */
  baseUrls: string[];
}

/** Pi reports a file that it cannot read, and has no key from it. */
async function readPiFile(name: string): Promise<unknown> {
  try {
    const text = readBytes(userSettingsPath(name), MAX_BYTES)?.toString() ?? "{}";
    const plain = parseJson(text);
    if (plain !== undefined) return plain;
    const parsed = (await load(() => import("./jsonc.ts"))).parseJsonc(text.replace(/^\uFEFF/, ""));
    return parsed.ok ? parsed.value : undefined;
  } catch {
    return undefined;
  }
}

/** The providers that have a key in Pi's files. It resolves none, and so runs no command. */
export async function keyedProviders(): Promise<KeyedProvider[]> {
  const stored = Object.keys(Object(await readPiFile("auth.json")));
  const file = v.safeParse(ModelsFile, await readPiFile("models.json"));
  const configured = new Map(Object.entries(file.success ? file.output.providers : {}));
  const withKey = [...configured].flatMap(([id, { apiKey }]) => (apiKey ? [id] : []));
  return [...new Set([...stored, ...withKey])].map((id) => {
    const provider = configured.get(id);
    const places = provider ? [provider, ...provider.models] : [];
    return { id, baseUrls: places.flatMap(({ baseUrl }) => baseUrl ?? []) };
  });
}

/** A runtime of our own, as Pi's is out of reach until a session starts, and never saves a key for us. */
async function runtimeWith(provider: string): Promise<ModelRuntime> {
  const pi = await import("@mariozechner/pi-coding-agent");
  const runtime = await pi.ModelRuntime.create({ refreshOnCreate: false });
  if (!runtime.getProvider(provider)) runtime.registerProvider(provider, { name: provider });
  return runtime;
}

/** Gives a function that reads the provider's key as it is at that moment. */
export async function keyReader(provider: string): Promise<() => Promise<string | undefined>> {
  const runtime = await runtimeWith(provider);
  return async () => (await runtime.getAuth(provider))?.auth.apiKey;
}

/** As /login does. Pi reads "$" in a key as a variable, and a leading "!" as a command. */
export async function saveKey(provider: string, key: string): Promise<void> {
  const literal = key.replace(/\$|^!/g, "$$$&");
  const runtime = await runtimeWith(provider);
  await runtime.login(provider, "api_key", { prompt: async () => literal, notify() {} });
}
