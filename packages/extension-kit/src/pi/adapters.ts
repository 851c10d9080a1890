// Pi's own code for each API. An extension can import it by name only from `pi-ai/compat`, which is
// to be removed, so it is borrowed from a built-in provider that speaks the API.
import type { Api, Model, Provider } from "@mariozechner/pi-ai";

const LENDERS = {
  "openai-completions": "groq",
  "openai-responses": "openai",
  "google-generative-ai": "google",
};

async function builtinProvider(wanted: string): Promise<Provider | undefined> {
  // Pi 0.73 has no such entry, and must still be able to load this file.
  const { builtinProviders } = await import("@mariozechner/pi-ai/providers/all");
  return builtinProviders().find(({ id }) => id === wanted);
}

/** It sends to the model's own address, with the key in the options and none of the lender's. */
export async function adapterFor(
  api: keyof typeof LENDERS,
): Promise<Pick<Provider, "streamSimple">> {
  const lender = await builtinProvider(LENDERS[api]);
  if (!lender) throw new Error(`This Pi has no adapter for ${api} that pi-thrift can find.`);
  return lender;
}

/** The models that Pi ships for a provider, by id. */
export async function bundledModels(provider: string): Promise<Map<string, Model<Api>>> {
  const models = (await builtinProvider(provider))?.getModels() ?? [];
  return new Map(models.map((model) => [model.id, model]));
}
