// What is known of keyed services: which of their models cannot bill, and who says that they do not train.
import { isLoopback } from "@pi-thrift/core/models";

interface Service {
  /** Pi's id for it. */
  provider: string;
  host?: string;
  /** The models that it cannot bill for. Any other may cost money, whatever price Pi has. */
  free?: { ids: RegExp; path?: RegExp };
  /** False where it says that it does not train on prompts. */
  mayTrain?: false;
}

const SERVICES: Service[] = [
  { provider: "openrouter", host: "openrouter.ai", free: { ids: /:free$/ } },
  { provider: "nvidia", host: "integrate.api.nvidia.com", free: { ids: /./ } },
  {
    provider: "zai",
    host: "api.z.ai",
    // The paid Coding Plan is at another path of the same host.
    free: { ids: /^glm-(4\.7|4\.5|4\.6v)-flash$/, path: /\/api\/paas\/v4\/?$/ },
    mayTrain: false,
  },
  { provider: "groq", host: "api.groq.com", mayTrain: false },
  { provider: "cloudflare-workers-ai", host: "api.cloudflare.com", mayTrain: false },
  // Known by name, so that they need an answer even behind a proxy on this machine.
  ...["anthropic", "cerebras", "google", "mistral", "openai", "opencode", "vercel-ai-gateway"].map(
    (provider) => ({ provider }),
  ),
];

/** A router picks a model for each request, and costs what that model costs. Pi prices it at zero. */
export const ROUTER_IDS = /^auto$|(^|\/)openrouter\/[^/]+$|(^|\/)typesafe\/jev-router$/;

/** A known provider's name on some other machine's address is not that service. */
export function serviceOf(model: { provider: string; baseUrl: string }): Service | undefined {
  if (isLoopback(model.baseUrl)) return SERVICES.find((each) => each.provider === model.provider);
  const host = URL.parse(model.baseUrl)?.hostname;
  return host ? SERVICES.find((each) => each.host === host) : undefined;
}
