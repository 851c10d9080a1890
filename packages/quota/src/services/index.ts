// The table of services, and the lookups in it.
import { isLoopback } from "@pi-thrift/core";
import { anthropic } from "./anthropic.ts";
import { cerebras } from "./cerebras.ts";
import { deepseek } from "./deepseek.ts";
import { githubCopilot } from "./github-copilot.ts";
import { google } from "./google.ts";
import { googleAiUltra } from "./google-ai-ultra.ts";
import { groq } from "./groq.ts";
import { kilo } from "./kilo.ts";
import { kimiCoding } from "./kimi-coding.ts";
import { llamaCpp, lmStudio, ollama } from "./local-servers.ts";
import { mistral } from "./mistral.ts";
import { nvidia } from "./nvidia.ts";
import { openai } from "./openai.ts";
import { opencodeGo } from "./opencode-go.ts";
import { openrouter } from "./openrouter.ts";
import { ovh } from "./ovh.ts";
import type { ServiceProfile } from "./profile.ts";
import { requesty } from "./requesty.ts";
import { zai } from "./zai.ts";

export { ZAI_FREE_IDS } from "./zai.ts";
export type { ServiceProfile };

/** The catalog prefers the earlier. */
export const SERVICES: ServiceProfile[] = [
  kilo,
  ovh,
  openrouter,
  nvidia,
  google,
  groq,
  zai,
  requesty,
  llamaCpp,
  ollama,
  lmStudio,
  cerebras,
  mistral,
  deepseek,
  anthropic,
  openai,
  githubCopilot,
  googleAiUltra,
  kimiCoding,
  opencodeGo,
  {
    id: "cloudflare-workers-ai",
    name: "Cloudflare Workers AI",
    baseUrl: "https://api.cloudflare.com",
    dayEndsIn: "UTC",
    refusals: [
      {
        words: /daily free allocation|\d neurons\b|^4006$/m,
        kind: "daily-quota",
        scope: "provider",
        example: [429, "You have used up your daily free allocation of 10,000 neurons"],
      },
    ],
    mayTrain: false,
  },
  // Known by name, so that they count as billable even behind a proxy on this machine.
  { id: "opencode", name: "OpenCode Zen" },
  { id: "vercel-ai-gateway", name: "Vercel AI Gateway" },
];

interface Address {
  provider: string;
  baseUrl: string;
}

// A server that the user runs is at no one address, and bills nobody.
const HOSTED = SERVICES.filter(({ catalog }) => !catalog?.server);
const BY_ID = new Map(HOSTED.map((each) => [each.id, each]));
const BY_HOST = new Map(
  HOSTED.flatMap((each) => (each.baseUrl ? [[new URL(each.baseUrl).hostname, each]] : [])),
);

/** The service behind a Pi model. A known provider's name on another machine's address is not it. */
export function serviceOf({ provider, baseUrl }: Address): ServiceProfile | undefined {
  return isLoopback(baseUrl)
    ? BY_ID.get(provider)
    : BY_HOST.get(URL.parse(baseUrl)?.hostname ?? "");
}

/** Here a provider's name is enough, since a wrong guess costs only a shorter reply. */
export function outputCharge(model: Address): ServiceProfile["outputCharge"] {
  const { provider } = model;
  return (serviceOf(model) ?? BY_ID.get(provider) ?? catalogService(provider))?.outputCharge;
}

export function catalogProvider({ id }: ServiceProfile): string {
  return `free-${id}`;
}

/** The service behind one of the catalog's providers, for where only a model's name is at hand. */
export function catalogService(provider: string): ServiceProfile | undefined {
  return SERVICES.find((each) => each.catalog && catalogProvider(each) === provider);
}

/** At any address, since gateways resell routers. Pi prices them at zero. */
export function isRouter(id: string): boolean {
  return SERVICES.some(({ routers }) => routers?.test(id));
}

/** The quirks of a model's family, whoever serves it. */
export function knownQuirks(model: { api: string; baseUrl: string; id: string }): string[] {
  const identity = `${model.api} ${model.baseUrl} ${model.id}`;
  const quirks = SERVICES.flatMap((each) => Object.entries(each.quirks ?? {}));
  return quirks.filter(([, family]) => family.test(identity)).map(([name]) => name);
}
