// Masking as an extension uses it, in a Pi session.
import type { Api, Message, Model } from "@mariozechner/pi-ai";
import {
  convertToLlm,
  type ExtensionContext,
  getAgentDir,
  type SessionEntry,
  sessionEntryToContextMessages,
  type ToolCallEvent,
  type ToolCallEventResult,
} from "@mariozechner/pi-coding-agent";
import { isLocalModel } from "@pi-thrift/core";
import { projectFolder } from "@pi-thrift/extension-kit/host";
import { warn } from "@pi-thrift/extension-kit/output";
import { readPolicy } from "@pi-thrift/extension-kit/policy";
import { createMasker, type Masker } from "./masker.ts";
import { PLACEHOLDER, PLACEHOLDER_LIKE } from "./placeholder.ts";
import { restoreInput } from "./restore.ts";
import { openVault } from "./vault.ts";

let current: { ctx: ExtensionContext; cwd: string; masker: Masker } | undefined;

/** The extension's masker, which tells the user what it masks. */
function sessionMasker(ctx: ExtensionContext): Masker {
  const { cwd } = ctx;
  const tell = (text: string): void => warn(current?.ctx ?? ctx, text);
  const masker =
    current?.cwd === cwd
      ? current.masker
      : createMasker({
          cwd,
          agentDir: getAgentDir(),
          onMasked: (kinds) =>
            tell(
              `Secrets were masked before sending: ${kinds.join(", ")}. Your files keep the real values.`,
            ),
          onProblem: tell,
        });
  current = { ctx, cwd, masker };
  return masker;
}

const learned = new WeakSet<SessionEntry>();

/**
 * Learns from the whole conversation first, the turns that a summary has replaced included: the
 * messages may hold only a clipped piece of what shows a value to be secret.
 */
async function maskInSession(ctx: ExtensionContext, messages: Message[] = []): Promise<Message[]> {
  const entries = ctx.sessionManager.getEntries().filter((entry) => !learned.has(entry));
  const history = convertToLlm(entries.flatMap((entry) => sessionEntryToContextMessages(entry)));
  const masked = await sessionMasker(ctx).maskMessages(messages, history);
  for (const entry of entries) learned.add(entry);
  return masked;
}

export type MaskText = (text: string) => Promise<string>;

/** Whether the policy masks for `model`, or with none for any reader off this machine. */
export async function isMasked(ctx: ExtensionContext, model?: Model<Api>): Promise<boolean> {
  return (await readPolicy(projectFolder(ctx))).secrets.mask && !(model && isLocalModel(model));
}

export async function textMasker(ctx: ExtensionContext, model?: Model<Api>): Promise<MaskText> {
  if (!(await isMasked(ctx, model))) return async (text) => text;
  await maskInSession(ctx);
  return sessionMasker(ctx).maskText;
}

export interface MaskedRequest extends Pick<Masker, "restore"> {
  messages: Message[];
}

/** `ctx` is undefined for a request that another extension makes before the session has started. */
export async function maskRequest(
  ctx: ExtensionContext | undefined,
  messages: Message[],
): Promise<MaskedRequest> {
  if (ctx)
    return { restore: sessionMasker(ctx).restore, messages: await maskInSession(ctx, messages) };
  const masker = createMasker({ cwd: process.cwd(), agentDir: getAgentDir(), onMasked() {} });
  return { restore: masker.restore, messages: await masker.maskMessages(messages) };
}

/**
 * For Pi's `tool_call` event. A model whose requests are not masked still meets placeholders, in a
 * summary, a judge's finding or another model's words.
 */
export async function restoreToolCall(
  { toolName, input }: ToolCallEvent,
  ctx: ExtensionContext,
): Promise<ToolCallEventResult | undefined> {
  if (JSON.stringify(input).search(PLACEHOLDER_LIKE) < 0) return undefined;
  const vault = openVault(getAgentDir());
  const seen = JSON.stringify(ctx.sessionManager.getEntries()).matchAll(PLACEHOLDER);
  if (!seen.some(([, id = ""]) => vault.isOurs(id))) return undefined;
  await maskInSession(ctx);
  const restored = restoreInput(vault, ctx.cwd, toolName, { ...input });
  if (!restored.ok) return { block: true, reason: restored.reason };
  Object.assign(input, restored.input);
  return undefined;
}
