// Which model the user expects a session to be on, and whether Pi's pick crosses a line from it.
import { matchesGlob } from "node:path";
import type { ExtensionAPI, SessionEntry } from "@mariozechner/pi-coding-agent";
import { type ModelRef, modelName, POOL_PROVIDER, THINKING_LEVELS } from "@pi-thrift/core";
import { isVirtual } from "../pi/models.ts";

export const SWAP_ENTRY = "pi-thrift.model-swap";

/** Outranks what Pi has recorded of the model so far, in this process and in later ones. */
export function recordSwap(pi: ExtensionAPI, wanted: string): void {
  pi.appendEntry(SWAP_ENTRY, { version: 1, wanted });
}

export interface Wanted {
  /** "provider/id", or as much of it as the settings give. */
  name: string;
  source: "conversation" | "stopped" | "default" | "half-default" | "scope" | "unreadable";
}

export interface KnownModel extends ModelRef {
  name: string;
  api: string;
}

export interface Preferences {
  defaultProvider?: string;
  defaultModel?: string;
  /** The patterns of `--models` or `enabledModels`. */
  scope?: string[];
}

/** The catalog's providers and the pools' are all named so, whether or not they are loaded. */
export function isOurs(name: string): boolean {
  return name.startsWith("free-");
}

export function crossesLine(wanted: string, picked: string): boolean {
  return wanted !== picked && (isOurs(wanted) || isOurs(picked));
}

export function hasConversation(entries: SessionEntry[]): boolean {
  return entries.some(
    (entry) => entry.type === "message" && ["user", "assistant"].includes(entry.message.role),
  );
}

/** Replies name the model that a virtual one routed to. One that is gone may have been virtual. */
function mayBeVirtual(name: string, known: KnownModel[]): boolean {
  if (isOurs(name)) return name.startsWith(`${POOL_PROVIDER}/`);
  const model = known.find((each) => modelName(each) === name);
  return !model || isVirtual(model);
}

/**
 * Pi's own reading differs twice: it takes a pool that is gone for the member that answered last,
 * and it counts a request that was stopped as a choice of its model.
 */
export function conversationModel(
  entries: SessionEntry[],
  known: KnownModel[],
): Wanted | undefined {
  let answered: string | undefined;
  for (const entry of entries.toReversed()) {
    if (entry.type === "model_change") {
      const selected = `${entry.provider}/${entry.modelId}`;
      const name = answered && !mayBeVirtual(selected, known) ? answered : selected;
      return { name, source: "conversation" };
    }
    if (entry.type === "custom" && entry.customType === SWAP_ENTRY && !answered) {
      return { name: String(Object(entry.data).wanted), source: "stopped" };
    }
    if (entry.type === "message" && entry.message.role === "assistant") {
      const { provider, model, stopReason } = entry.message;
      if (stopReason !== "error" && stopReason !== "aborted") answered ??= `${provider}/${model}`;
    }
  }
  return answered ? { name: answered, source: "conversation" } : undefined;
}

/** As Pi reads a pattern: a glob or a part of a name, perhaps with a thinking level after it. */
function matches(pattern: string, model: ModelRef & { name?: string }): boolean {
  const text = pattern.toLowerCase().replace(new RegExp(`:(${THINKING_LEVELS.join("|")})$`), "");
  const names = [modelName(model), model.id, model.name ?? ""].map((name) => name.toLowerCase());
  return names.some((name) => (/[*?[]/.test(text) ? matchesGlob(name, text) : name.includes(text)));
}

/** What a new session would start on if every model were there. Undefined if `picked` will do. */
export function startingModel(
  { defaultProvider: provider, defaultModel: id, scope = [] }: Preferences,
  picked: KnownModel,
  known: KnownModel[],
): Wanted | undefined {
  const [first] = scope;
  if (provider && id) {
    const name = modelName({ provider, id });
    if (name === modelName(picked)) return undefined;
    const saved = known.find((model) => modelName(model) === name) ?? { provider, id };
    if (!first || scope.some((pattern) => matches(pattern, saved))) {
      return { name, source: "default" };
    }
  }
  if (first) {
    if (matches(first, picked)) return undefined;
    const model = known.find((each) => matches(first, each));
    return { name: model ? modelName(model) : first, source: "scope" };
  }
  if (provider) {
    return provider === picked.provider
      ? undefined
      : { name: `${provider}/*`, source: "half-default" };
  }
  if (!id || id === picked.id || id === modelName(picked)) return undefined;
  const model = known.find((each) => each.id === id);
  return { name: model ? modelName(model) : id, source: "half-default" };
}
