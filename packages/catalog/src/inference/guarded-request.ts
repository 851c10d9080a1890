// One request through Pi's own adapter, with its body and its HTTP exchange guarded.

import type { AssistantMessageEventStream } from "@mariozechner/pi-ai";
import { UserError } from "@pi-thrift/core";
import { adapterFor } from "@pi-thrift/extension-kit/pi/adapters";
import { replyTokens } from "@pi-thrift/quota/size/budget";
import type { CatalogEntry, ThinkingMode } from "../listing.ts";
import type { StreamRequest } from "../provider.ts";

type Body = Record<string, unknown>;

const ENDPOINTS = {
  "openai-completions": { path: "/chat/completions", limitField: "max_tokens" },
  "openai-responses": { path: "/responses", limitField: "max_output_tokens" },
};

/** A mode's fields are written for Chat Completions. */
function asResponsesFields({ level, fields: { reasoning, verbosity } }: ThinkingMode): Body {
  return {
    reasoning: { effort: reasoning?.effort ?? (level === "off" ? "none" : undefined) },
    ...(verbosity && { text: { verbosity } }),
    // Nothing is stored at the service, so thinking can be sent back only in this form.
    ...(level !== "off" && { include: ["reasoning.encrypted_content"] }),
  };
}

/** With these, a gateway may answer from another model, or add a paid service such as web search. */
const ROUTING_FIELDS = ["models", "fallbacks", "route", "provider", "providerOptions", "plugins"];

function anonymousFetch(url: string, send: typeof fetch): typeof fetch {
  return async (input, init) => {
    if (String(input) !== url) throw new UserError("The request was not for the approved address.");
    // Any header may hold a credential, so none is passed on. A redirect is left as an error status.
    const headers = { "content-type": "application/json" };
    const { body, signal } = init ?? {};
    return send(url, { method: "POST", body, signal, headers, redirect: "manual" });
  };
}

export async function sendGuarded(
  entry: CatalogEntry,
  mode: ThinkingMode | undefined,
  { model, context, options }: StreamRequest,
): Promise<AssistantMessageEventStream> {
  const { id, api } = entry.model;
  const { path, limitField } = ENDPOINTS[api];

  async function onPayload(built: unknown): Promise<Body> {
    // The adapter's own idea of thinking gives way to the mode that the service advertised.
    const { reasoning, reasoning_effort, include, ...body }: Body = Object(built);
    if (mode)
      Object.assign(body, api === "openai-responses" ? asResponsesFields(mode) : mode.fields);
    const limit = body[limitField];
    if (typeof limit === "number" && !options.pooled) {
      // Pi leaves room for output by an average. Digits and data can take a token a byte.
      const left = model.contextWindow - Buffer.byteLength(JSON.stringify(body));
      body[limitField] = Math.min(limit, Math.max(left, replyTokens(model.contextWindow)));
    }
    // Other extensions may change the body here, so it is checked after them.
    const final: Body = { ...((await options.onPayload?.(body, model)) ?? body) };
    if (final.model !== id) {
      throw new UserError(
        `The request was changed to a model other than ${entry.name}, so it was not sent.`,
      );
    }
    for (const field of ROUTING_FIELDS) delete final[field];
    return final;
  }

  return (await adapterFor(api)).streamSimple({ ...model, api }, context, {
    ...options,
    apiKey: "anonymous",
    maxRetries: 0,
    onPayload,
    fetch: anonymousFetch(entry.service.baseUrl + path, options.fetch ?? fetch),
  });
}
