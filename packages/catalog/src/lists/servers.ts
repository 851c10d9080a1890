// The lists of servers that the user runs. What counts is the window that a model is loaded with,
// which is often a small part of the one that it was trained for.
import { isCloudTag, isLoopback } from "@pi-thrift/core";
import type { ServiceProfile } from "@pi-thrift/quota/services";
import * as v from "valibot";
import type { Listing } from "../listing.ts";
import {
  chatModel,
  distinct,
  eachRow,
  Id,
  type ListReader,
  lenient,
  paid,
  Strings,
  Text,
  Tokens,
  validRows,
} from "./fields.ts";

/** Ollama's on a small machine, and the least that any of them loads by default. */
export const LEAST_WINDOW_TOKENS = 4096;
const NOT_LOADED = "It is not loaded, so its window is not known. Load it, and run /free-refresh.";

function served(id: string, service: ServiceProfile, window: number | undefined): Listing {
  const local = isLoopback(service.baseUrl ?? "");
  const reason = local ? "It runs on this machine." : `It runs on your ${service.name} server.`;
  return {
    ...chatModel(id, service, reason),
    kind: /embed/i.test(id) ? "embedding" : "chat",
    price: "$0/$0",
    contextTokens: window ?? LEAST_WINDOW_TOKENS,
    windowAssumed: window === undefined || undefined,
    outputTokens: window ?? LEAST_WINDOW_TOKENS,
    tools: true,
    mayTrain: local ? false : undefined,
  };
}

const LlamaRow = v.object({
  // Without --alias it is the file's name, which may have spaces. A server with one model takes any.
  id: v.pipe(
    v.string(),
    v.transform((id) => id.replace(/[^!-~]+/g, "_")),
    Id,
  ),
  meta: lenient(v.object({ n_ctx: Tokens })),
  status: lenient(v.object({ value: v.string(), args: lenient(Strings) })),
  architecture: lenient(v.object({ input_modalities: Strings })),
});

const LlamaProps = v.object({
  /** For one slot, where several share the window. */
  default_generation_settings: lenient(v.object({ n_ctx: Tokens })),
  modalities: lenient(v.object({ vision: v.boolean() })),
});

function contextArgument(args: string[] = []): number | undefined {
  const at = args.findIndex((arg) => arg === "--ctx-size" || arg === "-c");
  const size = Number(args[at + 1]);
  return at >= 0 && v.is(Tokens, size) ? size : undefined;
}

/** A router gives each model a `status`. A server with one model describes it in `/props`. */
export function llamaCppReader(service: ServiceProfile): ListReader {
  return (rows) => {
    const [props] = validRows(LlamaProps, rows.props ?? []);
    const readList = eachRow(LlamaRow, ({ id, meta, status, architecture }) => {
      const own = status ? undefined : props;
      const window =
        own?.default_generation_settings?.n_ctx ?? meta?.n_ctx ?? contextArgument(status?.args);
      const loaded = !status || status.value === "loaded" || status.value === "sleeping";
      return {
        ...served(id, service, window),
        unsupported: loaded ? undefined : NOT_LOADED,
        images:
          own?.modalities?.vision ?? architecture?.input_modalities.includes("image") ?? false,
      };
    });
    return readList(rows);
  };
}

const OllamaRow = v.object({
  name: Id,
  capabilities: lenient(Strings),
  remote_host: v.optional(v.unknown()),
});
const OllamaLoaded = v.object({ name: Id, context_length: Tokens });

export function ollamaReader(service: ServiceProfile): ListReader {
  return (rows) => {
    const loaded = validRows(OllamaLoaded, rows.loaded ?? []);
    const readList = eachRow(OllamaRow, ({ name, capabilities: can, remote_host: remote }) => {
      const window = loaded.find((each) => each.name === name)?.context_length;
      const model = served(name, service, window);
      if (remote || isCloudTag(name)) {
        const unknown = {
          price: "?/?",
          mayTrain: undefined,
          contextTokens: undefined,
          outputTokens: undefined,
        };
        return paid({ ...model, ...unknown }, "It runs in Ollama's cloud, which charges for it.");
      }
      // An older Ollama lists no capabilities.
      if (!can) return model;
      return {
        ...model,
        kind: can.includes("completion")
          ? "chat"
          : can.includes("embedding")
            ? "embedding"
            : model.kind,
        tools: can.includes("tools"),
        images: can.includes("vision"),
        thinks: can.includes("thinking"),
      };
    });
    return readList(rows);
  };
}

const StudioRow = v.object({
  key: Id,
  type: lenient(Text),
  display_name: lenient(Text),
  capabilities: lenient(
    v.object({ trained_for_tool_use: lenient(v.boolean()), vision: lenient(v.boolean()) }),
  ),
  loaded_instances: lenient(
    v.array(v.object({ id: lenient(Id), config: v.object({ context_length: Tokens }) })),
  ),
});

/** A request names an instance, and each has a window of its own. */
export function lmStudioReader(service: ServiceProfile): ListReader {
  return ({ list = [] }) => {
    const rows = validRows(StudioRow, list);
    const models = rows.flatMap(({ key, type, display_name: name, capabilities, ...row }) => {
      const instance = (id: string, window?: number): Listing => ({
        ...served(id, service, window),
        name: name || id,
        kind: type?.startsWith("embed") ? "embedding" : "chat",
        unsupported: window === undefined ? NOT_LOADED : undefined,
        tools: capabilities?.trained_for_tool_use ?? false,
        images: capabilities?.vision ?? false,
      });
      const loaded = row.loaded_instances ?? [];
      if (loaded.length === 0) return [instance(key)];
      return loaded.map(({ id = key, config }) => instance(id, config.context_length));
    });
    return { models: distinct(models), oddRows: list.length - rows.length };
  };
}
