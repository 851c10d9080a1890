// Gives a sandbox made-up subscription logins, with usage and inference both at the simulator.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Credential, OAuthCredential } from "@mariozechner/pi-ai";
import {
  mountUsage,
  type UsageEndpoint,
  type UsageService,
} from "@pi-thrift/simulator/usage/endpoints";
import { mountPlans } from "@pi-thrift/simulator/usage/inference";
import { agyReport, museReport, OPENAI_ACCOUNT } from "@pi-thrift/simulator/usage/reports";
import { installStandIn, type StandIn } from "@pi-thrift/simulator/usage/stand-ins";
import type { Sandbox } from "../sandbox.ts";

/** The extension that provides the Antigravity login and the Muse model, as a third party's would. */
export const THIRD_PARTY_LOGINS = join(import.meta.dirname, "third-party-logins.ts");

/** Percent used of each subscription's week. One that is left out has no login. */
export type Used = Partial<Record<UsageService | "muse-code", number>>;

export interface Subscriptions {
  endpoints: Record<UsageService, UsageEndpoint>;
  plans: ReturnType<typeof mountPlans>;
  muse: StandIn;
  agy: StandIn;
  /** What auth.json holds. */
  logins: Record<string, Credential>;
  /** What model-waterfall.json holds. */
  settings: object;
}

export interface WaterfallFile {
  rungs?: Record<string, object>;
  [key: string]: unknown;
}

function login(access: string, rest: object = {}): OAuthCredential {
  // It never expires, so Pi never asks a real service to renew it.
  return { type: "oauth", access, refresh: `${access}-refresh`, expires: 4e12, ...rest };
}

function loginsFor(endpoints: Subscriptions["endpoints"], used: Used): Subscriptions["logins"] {
  const all: Record<UsageService, Subscriptions["logins"]> = {
    anthropic: { anthropic: login(endpoints.anthropic.token) },
    openai: {
      openai: login("made-up-chatgpt"),
      "openai-codex": login(endpoints.openai.token, { accountId: OPENAI_ACCOUNT }),
    },
    google: { "google-antigravity": login(endpoints.google.token) },
    "kimi-coding": { "kimi-coding": login(endpoints["kimi-coding"].token) },
    "opencode-go": { "opencode-go": { type: "api_key", key: endpoints["opencode-go"].token } },
    "github-copilot": {
      // Pi takes the inference host from this token.
      "github-copilot": login("made-up-copilot;proxy-ep=127.0.0.1:1;", {
        refresh: endpoints["github-copilot"].token,
      }),
    },
  };
  const held = Object.entries(all).filter(([service]) => service in used);
  return Object.assign({}, ...held.map(([, logins]) => logins));
}

/**
 * Writes auth.json and model-waterfall.json, whose every usage address is the simulator's, and puts
 * `muse` and `agy` on the PATH. The google and muse-code rungs also need `THIRD_PARTY_LOGINS` loaded.
 */
export function subscribe(box: Sandbox, used: Used, file: WaterfallFile = {}): Subscriptions {
  const { simulator } = box;
  const endpoints = mountUsage(simulator);
  const rungs: Record<string, object> = { ...file.rungs };
  for (const [service, endpoint] of Object.entries(endpoints)) {
    endpoint.used = used[service as UsageService] ?? endpoint.used;
    rungs[service] = { ...rungs[service], usageUrl: endpoint.url };
  }
  const logins = loginsFor(endpoints, used);
  // A busy machine must not turn a reading into a timeout.
  const settings = { timeoutSeconds: 120, ...file, rungs };
  box.configure("auth.json", logins);
  box.configure("model-waterfall.json", settings);

  // A turn on a subscription's model must stay on loopback too. The simulator records and refuses it.
  const modelsPath = join(box.agentDir, "models.json");
  const models = existsSync(modelsPath) ? JSON.parse(readFileSync(modelsPath, "utf8")) : {};
  const moved = ["anthropic", "openai", "openai-codex"].map((provider) => [
    provider,
    { baseUrl: `${simulator.url}/subscription/${provider}` },
  ]);
  box.write(modelsPath, { providers: { ...models.providers, ...Object.fromEntries(moved) } });
  box.env.SIMULATOR_URL = simulator.url;
  // Pi asks its own site for a signed-in provider's models, unless it has done so lately.
  const checked = { models: [], checkedAt: 4e12, lastModified: 0 };
  const lists = [...Object.keys(endpoints), "openai-codex", "xai"].map((id) => [id, checked]);
  box.configure("models-store.json", Object.fromEntries(lists));

  const [bin, now] = [join(box.home, "bin"), simulator.clock.now()];
  const muse = installStandIn(bin, "muse", { report: museReport(used["muse-code"] ?? 30, now) });
  const agy = installStandIn(bin, "agy", { report: agyReport(endpoints.google.used, now) });
  box.write(join(box.home, ".config/muse/auth.json"), { token: "made-up-muse" });
  return { endpoints, plans: mountPlans(simulator), muse, agy, logins, settings };
}
