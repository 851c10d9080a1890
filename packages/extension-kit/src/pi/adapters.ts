// Pi's own code for each API. An extension can import it by name only from `pi-ai/compat`, which is
// to be removed, so it is borrowed from a built-in provider that speaks the API.
import type { Provider } from "@mariozechner/pi-ai";

const LENDERS = { "openai-completions": "groq", "openai-responses": "openai" };

/** It sends to the model's own address, with the key in the options and none of the lender's. */
export async function adapterFor(
  api: keyof typeof LENDERS,
): Promise<Pick<Provider, "streamSimple">> {
  // Pi 0.73 has no such entry, and must still be able to load this file.
  const { builtinProviders } = await import("@mariozechner/pi-ai/providers/all");
  const lender = builtinProviders().find(({ id }) => id === LENDERS[api]);
  if (!lender) throw new Error(`This Pi has no adapter for ${api} that pi-thrift can find.`);
  return lender;
}
