// The subscriptions' usage endpoints, each as strict about a request as the real one is known to be.

import type { Answer } from "../services/service.ts";
import type { Recorded, Simulator } from "../simulator.ts";
import {
  anthropicReport,
  copilotReport,
  GOOGLE_PROJECT,
  googleReport,
  kimiReport,
  OPENAI_ACCOUNT,
  openaiReport,
  opencodeReport,
} from "./reports.ts";

export type UsageService =
  "anthropic" | "openai" | "google" | "github-copilot" | "kimi-coding" | "opencode-go";

/** A test may change any of it. */
export interface UsageEndpoint {
  /** The rung's `usageUrl`. */
  url: string;
  /** The one token that it accepts. */
  token: string;
  /** Percent of the weekly or monthly window. */
  used: number;
  /** Changes the report in place before it is sent. */
  edit?: (report: object) => void;
  /** Sent in place of the report. */
  answer?: Answer;
  /** Awaited before each answer. */
  hold?: () => Promise<unknown>;
  requests: Recorded[];
}

interface Contract {
  method: "GET" | "POST";
  scheme: string;
  /** By path; for Google, with the one field of the report that the path gives. */
  paths: Record<string, string | undefined>;
  accepts(request: Recorded): boolean;
  report(used: number, now: number): object;
}

const PLAIN_GET = { method: "GET", scheme: "Bearer", paths: { "": undefined } } as const;

const CONTRACTS: Record<UsageService, Contract> = {
  anthropic: {
    ...PLAIN_GET,
    accepts: ({ headers }) => headers["anthropic-beta"] === "oauth-2025-04-20",
    report: anthropicReport,
  },
  openai: {
    ...PLAIN_GET,
    accepts: ({ headers }) => headers["chatgpt-account-id"] === OPENAI_ACCOUNT,
    report: openaiReport,
  },
  google: {
    method: "POST",
    scheme: "Bearer",
    paths: {
      "/v1internal:loadCodeAssist": "cloudaicompanionProject",
      "/v1internal:retrieveUserQuotaSummary": "groups",
      "/v1internal:fetchAvailableModels": "models",
    },
    accepts({ path, rawBody }) {
      const { metadata, project } = JSON.parse(rawBody);
      if (path.endsWith("loadCodeAssist")) return metadata?.ideType === "ANTIGRAVITY";
      return project === GOOGLE_PROJECT;
    },
    report: googleReport,
  },
  "github-copilot": {
    ...PLAIN_GET,
    scheme: "token",
    accepts: ({ headers }) => headers["x-github-api-version"] === "2025-04-01",
    report: copilotReport,
  },
  "kimi-coding": { ...PLAIN_GET, accepts: () => true, report: kimiReport },
  "opencode-go": { ...PLAIN_GET, accepts: () => true, report: opencodeReport },
};

function mount(simulator: Simulator, service: UsageService, token: string): UsageEndpoint {
  const { method, scheme, paths, accepts, report } = CONTRACTS[service];
  const base = `/usage/${service}`;
  const endpoint: UsageEndpoint = { url: simulator.url + base, token, used: 30, requests: [] };
  for (const [path, field] of Object.entries(paths)) {
    simulator.routes.set(base + path, async (request) => {
      endpoint.requests.push(request);
      await endpoint.hold?.();
      if (endpoint.answer) return endpoint.answer;
      const { authorization } = request.headers;
      // It echoes the token, so that a client that quotes error bodies is caught leaking it.
      if (authorization !== `${scheme} ${endpoint.token}`) {
        return { status: 401, body: { error: { message: `Invalid token: ${authorization}` } } };
      }
      if (request.method !== method) return { status: 405, body: "Method not allowed" };
      if (!accepts(request)) return { status: 403, body: "Forbidden" };
      const body = report(endpoint.used, simulator.clock.now());
      endpoint.edit?.(body);
      return { status: 200, body: field ? { [field]: Reflect.get(body, field) } : body };
    });
  }
  return endpoint;
}

/** Pi reads the account from inside the token. */
const CODEX_CLAIMS = { "https://api.openai.com/auth": { chatgpt_account_id: OPENAI_ACCOUNT } };

export function mountUsage(simulator: Simulator): Record<UsageService, UsageEndpoint> {
  return {
    anthropic: mount(simulator, "anthropic", "sk-ant-oat-made-up-claude"),
    openai: mount(simulator, "openai", `e30.${btoa(JSON.stringify(CODEX_CLAIMS))}.made-up-codex`),
    google: mount(simulator, "google", "ya29.made-up-antigravity"),
    "github-copilot": mount(simulator, "github-copilot", "ghu_made-up-github"),
    "kimi-coding": mount(simulator, "kimi-coding", "made-up-kimi"),
    "opencode-go": mount(simulator, "opencode-go", "made-up-opencode"),
  };
}
