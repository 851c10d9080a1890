// Each rung's name, and the Pi logins behind it. This loads with Pi, so it holds data alone.
import { POOL_PROVIDER } from "@pi-thrift/core";

export interface Plan {
  name: string;
  /** The providers that reach it, best first. */
  providers: string[];
  /** Where Pi has no default to follow. */
  model?: string;
  /** For a plan that issues keys of its own: where Pi looks for one, besides auth.json. */
  keyVariables?: string[];
  /** Its provider has no login of its own, and is there only when it can be used. */
  needsNoLogin?: boolean;
  /** The login that reads its quota, if only one can. False if none can. */
  quotaLogin?: string | false;
  /** On a free service's terms: what is sent may be kept and read. */
  freeTerms?: boolean;
}

const TABLE = {
  anthropic: { name: "Claude", providers: ["anthropic"] },
  openai: { name: "ChatGPT", providers: ["openai", "openai-codex"], quotaLogin: "openai-codex" },
  google: {
    name: "Antigravity",
    // The extensions that provide the login do not agree on its name.
    providers: ["google-antigravity", "antigravity", "google"],
    model: "antigravity-gemini-4-argon",
  },
  "github-copilot": { name: "Copilot", providers: ["github-copilot"] },
  "kimi-coding": { name: "Kimi Code", providers: ["kimi-coding"], keyVariables: ["KIMI_API_KEY"] },
  "opencode-go": {
    name: "OpenCode Go",
    providers: ["opencode-go"],
    keyVariables: ["OPENCODE_API_KEY"],
  },
  "muse-code": {
    name: "Muse Code",
    providers: ["muse-code"],
    model: "muse-wonder-1.0",
    needsNoLogin: true,
  },
  "google-ai-ultra": {
    name: "Google AI Ultra",
    providers: ["google-ai-ultra"],
    quotaLogin: false,
    freeTerms: true,
  },
  // Meta reports usage only by issuing a key, and xAI only to a client that poses as its own.
  meta: { name: "Meta Muse", providers: ["meta"], quotaLogin: false },
  xai: { name: "Grok", providers: ["xai"], quotaLogin: false },
  zai: {
    name: "Z.AI",
    providers: ["zai", "zai-coding-cn"],
    keyVariables: ["ZAI_API_KEY", "ZAI_CODING_CN_API_KEY"],
    quotaLogin: false,
  },
  "free-pool": {
    name: "the free pool",
    providers: [POOL_PROVIDER],
    needsNoLogin: true,
    quotaLogin: false,
    freeTerms: true,
  },
} satisfies Record<string, Plan>;

export type RungId = keyof typeof TABLE;
export const PLANS: Record<RungId, Plan> = TABLE;
/** In the default order. */
export const RUNG_IDS = Object.keys(PLANS) as RungId[];

export function rungOfProvider(provider: string): RungId | undefined {
  return RUNG_IDS.find((id) => PLANS[id].providers.includes(provider));
}
