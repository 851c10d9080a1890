// One request through Pi's own adapter, with its body and its HTTP exchange guarded.

import type { Api, AssistantMessageEventStream, Model } from "@mariozechner/pi-ai";
import { UserError } from "@pi-thrift/core";
import { adapterFor, bundledModels } from "@pi-thrift/extension-kit/pi/adapters";
import { PI_SAFETY_TOKENS } from "@pi-thrift/extension-kit/pi/models";
import { MIN_REPLY_TOKENS, replyTokens } from "@pi-thrift/quota/size/budget";
import { cautiousTokens } from "@pi-thrift/quota/size/estimate";
import type { CatalogEntry, ThinkingMode } from "../listing.ts";
import type { StreamRequest } from "../provider.ts";

type Body = Record<string, unknown>;

const ENDPOINTS = {
  "openai-completions": () => "/chat/completions",
  "openai-responses": () => "/responses",
  "google-generative-ai": (id: string) => `/models/${id}:streamGenerateContent?alt=sse`,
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
const ROUTING_FIELDS = [
  "models",
  "fallbacks",
  "route",
  "provider",
  "providerOptions",
  "plugins",
  "preset",
  "web_search_options",
];

function anonymousFetch(url: string, send: typeof fetch): typeof fetch {
  return async (input, init) => {
    if (String(input) !== url) throw new UserError("The request was not for the approved address.");
    // Any header may hold a credential, so none is passed on: `send` adds the service's own. A redirect is left as an error status.
    const headers = { "content-type": "application/json" };
    const { body, signal } = init ?? {};
    return send(url, { method: "POST", body, signal, headers, redirect: "manual" });
  };
}

/** The most output that leaves room for `body`, in the window and in a minute's tokens. */
function outputRoom({ service }: CatalogEntry, window: number, body: Body): number {
  const text = JSON.stringify(body);
  // Pi leaves room for output by an average. Digits and data can take a token a byte.
  const inWindow = Math.max(window - Buffer.byteLength(text), replyTokens(window));
  const { countsOutput, limitTokens } = service.outputCharge ?? {};
  if (!countsOutput || !limitTokens) return inWindow;
  return Math.min(inWindow, Math.max(limitTokens - cautiousTokens(text), MIN_REPLY_TOKENS));
}

/** The adapter's own idea of thinking gives way to the mode that the service advertised. */
function openAiBody(
  built: Body,
  entry: CatalogEntry,
  mode: ThinkingMode | undefined,
  { model, options }: StreamRequest,
): Body {
  const responses = entry.model.api === "openai-responses";
  const { reasoning, reasoning_effort, include, ...body } = built;
  if (mode) Object.assign(body, responses ? asResponsesFields(mode) : mode.fields);
  const field = responses ? "max_output_tokens" : "max_tokens";
  const limit = body[field];
  if (typeof limit === "number" && !options.pooled) {
    body[field] = Math.min(limit, outputRoom(entry, model.contextWindow, body));
  }
  return body;
}

/** Google's adapter writes the mode itself. With none, it would turn thinking off. */
function googleBody(built: Body, mode: ThinkingMode | undefined): Body {
  const { thinkingConfig, ...config }: Body = Object(built.config);
  return mode ? built : { ...built, config };
}

/** The model as the adapter must see it. */
async function modelFor(
  { service, model: listing }: CatalogEntry,
  model: Model<Api>,
): Promise<Model<Api>> {
  const { api, server } = service.catalog;
  if (api) {
    const { compat, thinkingLevelMap } = (await bundledModels(service.id)).get(listing.id) ?? {};
    return { ...model, api, compat, thinkingLevelMap };
  }
  // Pi's margin is all of a small local window, and would leave one token for the reply.
  const contextWindow = model.contextWindow + (server ? PI_SAFETY_TOKENS : 0);
  return { ...model, api: listing.api, contextWindow };
}

export async function sendGuarded(
  entry: CatalogEntry,
  mode: ThinkingMode | undefined,
  request: StreamRequest,
): Promise<AssistantMessageEventStream> {
  const { model, context, options } = request;
  const { baseUrl, catalog } = entry.service;
  const { id } = entry.model;
  const api = catalog.api ?? entry.model.api;

  async function onPayload(built: unknown): Promise<Body> {
    const body = catalog.api
      ? googleBody(Object(built), mode)
      : openAiBody(Object(built), entry, mode, request);
    // Other extensions may change the body here, so it is checked after them.
    const final: Body = { ...((await options.onPayload?.(body, model)) ?? body) };
    if (final.model !== id) {
      throw new UserError(
        `The request was changed to a model other than ${entry.name}, so it was not sent.`,
      );
    }
    for (const field of ROUTING_FIELDS) delete final[field];
    // Any other kind of tool is run by the service, which may charge the key for it.
    if (catalog.key && Array.isArray(final.tools)) {
      final.tools = final.tools.filter((tool) => Object(tool).type === "function");
    }
    return { ...final, ...catalog.fields };
  }

  return (await adapterFor(api)).streamSimple(await modelFor(entry, model), context, {
    ...options,
    ...(catalog.api && { reasoning: mode?.level === "off" ? undefined : mode?.level }),
    apiKey: "anonymous",
    maxRetries: 0,
    onPayload,
    fetch: anonymousFetch(baseUrl + ENDPOINTS[api](id), options.fetch ?? fetch),
  });
}
