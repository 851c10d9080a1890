// Reads from a session that has just started whether Pi has swapped its model.
import {
  type ExtensionAPI,
  type ExtensionContext,
  type SessionStartEvent,
  SettingsManager,
} from "@mariozechner/pi-coding-agent";
import { modelName } from "@pi-thrift/core";
import { piFlags } from "../pi/process.ts";
import {
  conversationModel,
  crossesLine,
  hasConversation,
  isOurs,
  startingModel,
  type Wanted,
} from "./wanted.ts";

export interface Swap {
  wanted: Wanted;
  /** The model that the session is on, as "provider/id". */
  picked: string;
  /** The command line names `picked`, so the user has chosen it. */
  named?: boolean;
}

/** Pi passes over a settings file that it cannot read, and its user then looks like a newcomer. */
function hasUnreadableSettings(ctx: ExtensionContext): boolean {
  const options = { projectTrusted: ctx.isProjectTrusted() };
  return SettingsManager.create(ctx.cwd, undefined, options).drainErrors().length > 0;
}

export function detectSwap(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  reason: SessionStartEvent["reason"],
): Swap | undefined {
  const { model, sessionManager, modelRegistry } = ctx;
  // With no model at all Pi holds a placeholder, and refuses every prompt itself.
  if (!model || model.provider === "unknown") return undefined;
  const picked = modelName(model);
  const flags = piFlags();
  const branch = sessionManager.getBranch();
  const known = modelRegistry.getAll();
  const across = (wanted: Wanted | undefined): Swap | undefined =>
    wanted && crossesLine(wanted.name, picked)
      ? { wanted, picked, named: reason !== "reload" && Boolean(flags.model) }
      : undefined;

  if (reason === "reload") {
    // A reload keeps the model, so only a swap that was already waiting counts.
    const last = conversationModel(sessionManager.getEntries(), known);
    return last?.source === "stopped" ? across(last) : undefined;
  }
  if (hasConversation(branch)) return across(conversationModel(branch, known));
  // Pi records its own pick. A second record is of an extension that has already chosen.
  const chosen = reason !== "fork" && branch.filter(({ type }) => type === "model_change")[1];
  if (flags.model || chosen) return undefined;
  const { defaultProvider, defaultModel, enabledModels } = pi.getSettings();
  const scope = flags.models ?? enabledModels;
  if (!defaultProvider && !defaultModel && isOurs(picked) && hasUnreadableSettings(ctx)) {
    return across({ name: "your default model", source: "unreadable" });
  }
  return across(startingModel({ defaultProvider, defaultModel, scope }, model, known));
}
