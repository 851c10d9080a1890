// One request through Pi's own adapter, with its body and its HTTP exchange guarded.
import type { AssistantMessageEventStream } from "@mariozechner/pi-ai";
import { UserError } from "@pi-thrift/core/errors";
import type { ErrorResponse } from "@pi-thrift/quota/refusals/refusal";
import type { Offer } from "../catalog.ts";
import type { Listing, Mode } from "../listing.ts";
import type { Call } from "../provider.ts";

type Body = Record<string, unknown>;

interface Transport {
  adapter: "openAICompletionsApi" | "openAIResponsesApi";
  path: string;
  limitField: string;
  thinkingFields(mode: Mode): Body;
}

const TRANSPORTS: Record<Listing["api"], Transport> = {
  "openai-completions": {
    adapter: "openAICompletionsApi",
    path: "/chat/completions",
    limitField: "max_tokens",
    thinkingFields: ({ fields }) => fields,
  },
  "openai-responses": {
    adapter: "openAIResponsesApi",
    path: "/responses",
    limitField: "max_output_tokens",
    thinkingFields: ({ level, fields: { reasoning, verbosity } }) => ({
      reasoning: { effort: reasoning?.effort ?? (level === "off" ? "none" : undefined) },
      ...(verbosity && { text: { verbosity } }),
      // Nothing is stored at the service, so thinking can be sent back only in this form.
      ...(level !== "off" && { include: ["reasoning.encrypted_content"] }),
    }),
  },
};

/** With these, a gateway may answer from another model, or add a paid service such as web search. */
const ROUTING_FIELDS = ["models", "fallbacks", "route", "provider", "providerOptions", "plugins"];
const PI_COMPACTION_RESERVE_TOKENS = 16_384;

/** Pi leaves room for output at four characters a token. Digits and data can take one a byte. */
function roomForOutput(body: Body, contextWindow: number): number {
  const input = Buffer.byteLength(JSON.stringify(body));
  const least = Math.min(contextWindow / 8, PI_COMPACTION_RESERVE_TOKENS);
  return Math.ceil(Math.max(contextWindow - input, least));
}

function anonymousFetch(url: string, send: typeof fetch): typeof fetch {
  return async (input, init) => {
    if (String(input) !== url) throw new UserError("The request was not for the approved address.");
    // Any header may hold a credential, so none is passed on. A redirect is left as an error status.
    const headers = { "content-type": "application/json" };
    return send(url, {
      method: "POST",
      body: init?.body,
      signal: init?.signal,
      headers,
      redirect: "manual",
    });
  };
}

export type Heard = ErrorResponse & { status: number };

/** A response's head, with its body if it is a refusal. Pi's adapters pass on neither. */
export async function hear(response: Response): Promise<Heard> {
  const body = response.ok ? undefined : await response.clone().text();
  return { status: response.status, headers: Object.fromEntries(response.headers), body };
}

export async function sendGuarded(
  offer: Offer,
  mode: Mode | undefined,
  { model, context, options }: Call,
): Promise<AssistantMessageEventStream> {
  const { id, api } = offer.model;
  const { adapter, path, limitField, thinkingFields } = TRANSPORTS[api];

  async function onPayload(built: unknown): Promise<Body> {
    // The adapter's own idea of thinking gives way to the mode that the service advertised.
    const { reasoning, reasoning_effort, include, ...body }: Body = Object(built);
    if (mode) Object.assign(body, thinkingFields(mode));
    const limit = body[limitField];
    if (typeof limit === "number" && !options.pooled) {
      body[limitField] = Math.min(limit, roomForOutput(body, model.contextWindow));
    }
    // Other extensions may change the body here, so it is checked after them.
    const final: Body = { ...((await options.onPayload?.(body, model)) ?? body) };
    if (final.model !== id) {
      throw new UserError(
        `The request was changed to a model other than ${offer.name}, so it was not sent.`,
      );
    }
    for (const field of ROUTING_FIELDS) delete final[field];
    return final;
  }

  // Pi 0.73 has no such entry, and must still be able to load this file.
  const adapters = await import("@mariozechner/pi-ai/compat");
  return adapters[adapter]().streamSimple({ ...model, api }, context, {
    ...options,
    apiKey: "anonymous",
    maxRetries: 0,
    onPayload,
    fetch: anonymousFetch(offer.service.baseUrl + path, options.fetch ?? fetch),
  });
}
