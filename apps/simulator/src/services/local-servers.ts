// Servers that run on the user's machine. A model's `contextWindow` is the one that it is loaded with.
import { plain } from "./plain.ts";
import type { Service } from "./service.ts";

const TRAINED_TOKENS = 131_072;

function server(id: string, contextWindow: number): Service {
  const models = [{ id, contextWindow, maxTokens: contextWindow }];
  return { ...plain(), key: undefined, models };
}

export function llamaCpp(): Service {
  const base = server("tiny.gguf", 8192);
  const service: Service = {
    ...base,
    documents: {
      "/models": () => ({
        data: service.models.map(({ id }) => ({ id, meta: { n_ctx_train: TRAINED_TOKENS } })),
      }),
      "/props": () => ({
        default_generation_settings: { n_ctx: service.models[0]?.contextWindow },
      }),
    },
    tokensAgainstWindow: ({ inputTokens }) => inputTokens,
    refusals: {
      ...base.refusals,
      overflow(n_prompt_tokens, n_ctx) {
        const message = "the request exceeds the available context size, try increasing it";
        const type = "exceed_context_size_error";
        return {
          status: 400,
          body: { error: { code: 400, message, type, n_prompt_tokens, n_ctx } },
        };
      },
    },
  };
  return service;
}

/** It answers a request that is too long, as the real one does once it has dropped part of it. */
export function ollama(): Service & { loaded: Set<string> } {
  const base = server("qwen3:8b", 16_384);
  const cloud = { id: "giant:latest", row: { remote_host: "https://ollama.com:443" } };
  const service: ReturnType<typeof ollama> = {
    ...base,
    models: [...base.models, { ...cloud, contextWindow: TRAINED_TOKENS, maxTokens: 8192 }],
    loaded: new Set(),
    documents: {
      "/api/tags": () => ({
        models: service.models.map(({ id, row }) => ({
          name: id,
          capabilities: ["completion", "tools"],
          ...row,
        })),
      }),
      "/api/ps": () => ({
        models: service.models
          .filter(({ id }) => service.loaded.has(id))
          .map(({ id, contextWindow }) => ({ name: id, context_length: contextWindow })),
      }),
    },
    actions: {
      "/api/generate": ({ model }) => {
        service.loaded.add(String(model));
        return { model, done: true, done_reason: "load" };
      },
    },
    tokensAgainstWindow: () => 0,
  };
  return service;
}

/** Set to cut the middle out of a request that is too long. */
export function lmStudio(): Service {
  const common = { type: "llm", max_context_length: TRAINED_TOKENS };
  const capabilities = { trained_for_tool_use: true };
  const service: Service = {
    ...server("acme/desktop", 12_000),
    documents: {
      "/api/v1/models": () => ({
        models: [
          ...service.models.map(({ id, contextWindow }) => ({
            ...common,
            key: id,
            capabilities,
            loaded_instances: [{ id, config: { context_length: contextWindow } }],
          })),
          { ...common, key: "acme/on-disk", capabilities, loaded_instances: [] },
        ],
      }),
    },
    tokensAgainstWindow: () => 0,
  };
  return service;
}
