// Says why Pi swapped the model, and asks the user to choose where there is a terminal.
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { find, modelRef, POOL_PROVIDER } from "@pi-thrift/core";
import { warn } from "../output.ts";
import { plainLine, plainText } from "../text.ts";
import type { Swap } from "./detect.ts";
import { isOurs, SWAP_ENTRY, type Wanted } from "./wanted.ts";

const SEND_NOTHING = "Send nothing";

function isUsable({ modelRegistry }: ExtensionContext, name: string): boolean {
  const { provider, id } = modelRef(name);
  const model = modelRegistry.find(provider, id);
  return model !== undefined && modelRegistry.hasConfiguredAuth(model);
}

/** Makes the model the user's choice in the session's record, even if it is already selected. */
export async function select(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  name: string,
): Promise<boolean> {
  const { provider, id } = modelRef(name);
  const same = ctx.model?.provider === provider && ctx.model.id === id;
  const model = same ? ctx.model : ctx.modelRegistry.find(provider, id);
  const level = pi.getThinkingLevel();
  if (!model || !(await pi.setModel(model).catch(() => false))) return false;
  if (same) pi.setThinkingLevel(level);
  return true;
}

async function causeOf(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  { name, source }: Wanted,
): Promise<string> {
  if (source === "unreadable") return "Pi cannot read its settings.json. Mend that file.";
  if (source === "half-default") {
    return "Pi ignores a default unless settings.json has both defaultProvider and defaultModel.";
  }
  const { provider, id } = modelRef(name);
  const owner = provider === POOL_PROVIDER ? "pool" : "catalog";
  const known = ctx.modelRegistry.find(provider, id);
  const missing = isOurs(name) && !known;
  const told = missing ? await find(pi.events, `${owner}Absence`)?.explain(name) : undefined;
  if (told) return told;
  if (isUsable(ctx, name)) return "It was not ready when the session started, and is now.";
  if (known) return `There is no key for ${provider}. Set its variable, or run /login.`;
  return missing
    ? `pi-thrift's ${owner} is not loaded, or does not know it. See pi config.`
    : "Pi has no such model now. Check its key, models.json and the extension that provides it.";
}

function riskOf(pi: ExtensionAPI, picked: string): string {
  if (!isOurs(picked)) return "which may be billed";
  if (modelRef(picked).provider === POOL_PROVIDER) return "whose members may train on prompts";
  const mayTrain = find(pi.events, "freeModels")?.get(picked)?.mayTrain !== false;
  return mayTrain ? "which may train on prompts" : "a free service";
}

/** Print mode ends by printing the last message if it is a reply, even one from an earlier run. */
function hideLastReply(pi: ExtensionAPI, { sessionManager }: ExtensionContext): void {
  const last = sessionManager
    .getBranch()
    .findLast(({ type }) => type === "message" || type === "custom_message");
  if (last?.type !== "message" || last.message.role !== "assistant") return;
  // Pi's adapters send nothing for a message with no content.
  pi.sendMessage({ customType: SWAP_ENTRY, content: [], display: false }, { triggerTurn: false });
}

/** Undefined once the user has chosen. Otherwise they have been given the reason that it returns. */
export async function requireChoice(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  { wanted, picked, named }: Swap,
): Promise<string | undefined> {
  // Pi does not always record --model, and the next resume would not know of it.
  if (named && (await select(pi, ctx, picked))) return undefined;
  const cause = await causeOf(pi, ctx, wanted);
  const name = plainLine(wanted.name, 220);
  const facts = plainText(
    `Pi could not use ${name}. ${cause}\nIt picked ${picked}, ${riskOf(pi, picked)}.`,
  );

  if (ctx.mode === "tui") {
    const models = isUsable(ctx, wanted.name) ? [wanted.name, picked] : [picked];
    const labels = models.map((model) => `Use ${plainLine(model)} for this session`);
    // The first option is the one that a reflex Enter takes.
    const answer = await ctx.ui.select(facts, [SEND_NOTHING, ...labels]);
    const model = models[labels.indexOf(answer ?? SEND_NOTHING)];
    if (model && (await select(pi, ctx, model))) return undefined;
    const refusal = "Nothing was sent. Choose a model with /model.";
    warn(ctx, refusal);
    return refusal;
  }

  const how = ctx.mode === "rpc" ? "set_model" : "--model";
  const refusal = `Nothing was sent. ${facts} To use that or another, choose it with ${how}.`;
  // In print mode Pi itself prints the error of a run that has started.
  if (ctx.mode !== "print" || ctx.isIdle()) warn(ctx, refusal, "error");
  if (ctx.mode === "print" && ctx.isIdle()) hideLastReply(pi, ctx);
  if (!ctx.hasUI) process.exitCode = 1;
  return refusal;
}
