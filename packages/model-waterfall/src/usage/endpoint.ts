// A usage endpoint, read under our own name with one of Pi's logins.
import type { ProviderHeaders } from "@mariozechner/pi-ai";
import { UserError } from "@pi-thrift/core";
import { type HttpResponse, request } from "@pi-thrift/extension-kit/http";
import { retryAfterMs } from "@pi-thrift/quota/refusals/headers";
import { LONGEST_READ_SECONDS } from "../settings.ts";
import { NoPlan, Throttled } from "./errors.ts";
import type { UsageSource } from "./reader.ts";
import type { Usage } from "./usage.ts";

const OUR_NAME = "pi-thrift";
// The limit on the whole read comes first, through the signal.
const LIMITS = { timeoutMs: LONGEST_READ_SECONDS * 1000, maxBytes: 2 ** 20 };
const SHORTEST_TOKEN = 16;
const ACCOUNT_PROBLEM = /VALIDATION_REQUIRED|ACCOUNT_INELIGIBLE/;

/** A GET, or a POST of `json`, with the access token unless `headers` has another. Gives the body. */
export type Send = (
  url: string,
  options?: { headers?: Record<string, string>; json?: unknown },
) => Promise<string>;

/** As Pi stores it. A plan's key has only `access`, which may just say where Pi gets the key. */
export interface Login {
  access: string;
  refresh?: string;
  expires?: number;
  [field: string]: unknown;
}

export interface Logins {
  /** The login, which may have expired, or the key of a plan that issues them. */
  credential(provider: string): Login | undefined;
  /** Has Pi renew the login if it is due, and gives what Pi resolves for it. */
  renew(provider: string): Promise<{ headers?: ProviderHeaders; apiKey?: string }>;
}

interface Endpoint {
  /** The login whose token reads the quota. */
  provider: string;
  /** The user's own address for it. */
  usageUrl: string | undefined;
  /** The status with which it says that the login has no plan. */
  noPlanStatus?: number;
  read(send: Send, credential: Login): Promise<Usage>;
}

/** The body is never quoted, since it may echo the token. */
function errorOf({ status, headers, text }: HttpResponse, provider: string): Error {
  if (status === 429)
    return new Throttled(retryAfterMs(Object.fromEntries(headers), Date.now()) ?? 0);
  if (status === 401) return new UserError(`the ${provider} login was rejected; run /login`);
  const code = ACCOUNT_PROBLEM.exec(text)?.[0];
  return new UserError(`the usage endpoint answered HTTP ${status}${code ? ` (${code})` : ""}`);
}

/** Names in a report are shown and stored. A placeholder, being short, could match anything. */
function withoutTokens(text: string, { access, refresh = "" }: Login): string {
  const tokens = [refresh, access].filter((token) => token?.length >= SHORTEST_TOKEN);
  return tokens.reduce((rest, token) => rest.replaceAll(token, "…"), text);
}

export function endpointSource(deps: Logins, endpoint: Endpoint): UsageSource {
  const { provider, usageUrl, noPlanStatus, read } = endpoint;
  function credential(): Login {
    const stored = deps.credential(provider);
    if (stored) return stored;
    throw new NoPlan("not signed in");
  }

  return {
    timeoutSeconds: 5,
    account() {
      const { access, refresh, accountId, enterpriseUrl } = credential();
      return JSON.stringify([provider, usageUrl, access, refresh, accountId, enterpriseUrl]);
    },
    async read(signal, signedIn) {
      const resolved = await deps.renew(provider).catch(() => {
        throw new UserError(`Pi could not renew the ${provider} login; run /login`);
      });
      signedIn();
      const stored = credential();
      const isKey = stored.refresh === undefined;
      const login = isKey ? { access: resolved.apiKey ?? stored.access } : stored;
      const send: Send = async (url, { headers: own, json } = {}) => {
        const headers = new Headers({ accept: "application/json" });
        const layers = [
          resolved.headers ?? {},
          { authorization: `Bearer ${login.access}`, ...own },
        ];
        for (const [name, value] of layers.flatMap((layer) => Object.entries(layer))) {
          if (value) headers.set(name, value);
        }
        headers.set("user-agent", `${OUR_NAME} ${headers.get("user-agent") ?? ""}`);
        const method = json ? "POST" : "GET";
        const response = await request(url, { ...LIMITS, method, headers, json, signal });
        if (response.status === noPlanStatus) throw new NoPlan("its key has no plan");
        if (!response.ok) throw errorOf(response, provider);
        return withoutTokens(response.text, login);
      };
      return read(send, login);
    },
  };
}
