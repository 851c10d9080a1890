// A usage endpoint, read under our own name with one of Pi's logins.
import type { OAuthCredential, ProviderHeaders } from "@mariozechner/pi-ai";
import { UserError } from "@pi-thrift/core";
import { type HttpResponse, request } from "@pi-thrift/extension-kit/http";
import { retryAfterMs } from "@pi-thrift/quota/refusals/headers";
import { LONGEST_READ_SECONDS } from "../settings.ts";
import { Disabled, Throttled } from "./errors.ts";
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

export interface Logins {
  /** The stored OAuth login, which may have expired. */
  credential(provider: string): OAuthCredential | undefined;
  /** Has Pi renew the login if it is due, and gives the headers that Pi resolves for it. */
  renew(provider: string): Promise<ProviderHeaders>;
}

interface Endpoint {
  /** The login whose token reads the quota. */
  provider: string;
  /** The user's own address for it. */
  usageUrl: string | undefined;
  read(send: Send, credential: OAuthCredential): Promise<Usage>;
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
function withoutTokens(text: string, { access, refresh }: OAuthCredential): string {
  const tokens = [refresh, access].filter((token) => token?.length >= SHORTEST_TOKEN);
  return tokens.reduce((rest, token) => rest.replaceAll(token, "…"), text);
}

export function endpointSource(deps: Logins, { provider, usageUrl, read }: Endpoint): UsageSource {
  function credential(): OAuthCredential {
    const stored = deps.credential(provider);
    if (stored) return stored;
    throw new Disabled(`its quota is read with the ${provider} login; add that with /login`);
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
      const login = credential();
      const send: Send = async (url, { headers: own, json } = {}) => {
        const headers = new Headers({ accept: "application/json" });
        const layers = [resolved, { authorization: `Bearer ${login.access}`, ...own }];
        for (const [name, value] of layers.flatMap((layer) => Object.entries(layer))) {
          if (value) headers.set(name, value);
        }
        headers.set("user-agent", `${OUR_NAME} ${headers.get("user-agent") ?? ""}`);
        const method = json ? "POST" : "GET";
        const response = await request(url, { ...LIMITS, method, headers, json, signal });
        if (!response.ok) throw errorOf(response, provider);
        return withoutTokens(response.text, login);
      };
      return read(send, login);
    },
  };
}
