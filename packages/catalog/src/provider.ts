// A service's free models as a Pi provider that sends no credential.
import { createProvider, type Provider, type ProviderStreams } from "@mariozechner/pi-ai";
import type { Offer, Service } from "./services/service.ts";

/** Both services refuse any `Authorization` header, and Pi's adapters always send one. */
function anonymous(send: typeof fetch = fetch): typeof fetch {
  return (input, init) => {
    const headers = new Headers(init?.headers);
    headers.delete("authorization");
    return send(input, { ...init, headers, redirect: "error" });
  };
}

export function freeProvider(
  service: Service,
  baseUrl: string,
  offers: Offer[],
  adapter: ProviderStreams,
): Provider {
  return createProvider({
    id: service.provider,
    name: service.name,
    auth: { apiKey: { name: "No key", resolve: async () => ({ auth: { apiKey: "anonymous" } }) } },
    models: offers.map((offer) => ({
      ...offer,
      name: offer.id,
      provider: service.provider,
      api: "openai-completions",
      baseUrl,
      maxTokens: Math.min(offer.maxTokens, Math.floor(offer.contextWindow / 4)),
      reasoning: false,
      input: ["text"],
      cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
      compat: { supportsDeveloperRole: false, supportsStore: false, maxTokensField: "max_tokens" },
    })),
    api: {
      stream: (model, context, options) =>
        adapter.stream(model, context, { ...options, fetch: anonymous(options?.fetch) }),
      streamSimple: (model, context, options) =>
        adapter.streamSimple(model, context, { ...options, fetch: anonymous(options?.fetch) }),
    },
  });
}
