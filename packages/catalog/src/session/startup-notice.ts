// The start of a session on a free model, or on none: what the user did not choose, they are told.

import type {
  ExtensionAPI,
  ExtensionContext,
  SessionStartEvent,
} from "@mariozechner/pi-coding-agent";
import { isOffline } from "@pi-thrift/extension-kit/host";
import { say, warn } from "@pi-thrift/extension-kit/output";
import { type PiFlags, piFlags } from "@pi-thrift/extension-kit/pi/process";
import { unchosenModel } from "@pi-thrift/extension-kit/swap/callers";
import type { CatalogDeps } from "../state/deps.ts";
import type { RecordStore } from "../state/records.ts";

type StartupDeps = CatalogDeps<"pi" | "registry" | "records" | "selection">;

/** A newcomer, with no key and no saved model, is put on the first model that needs none. */
function pickedByPi(pi: ExtensionAPI, ctx: ExtensionContext, flags: PiFlags): boolean {
  const { defaultProvider, defaultModel } = pi.getSettings();
  const isDefault = ctx.model?.provider === defaultProvider && ctx.model?.id === defaultModel;
  return !(flags.model || flags.provider || ctx.scopedModels.length > 0 || isDefault);
}

function nothingListed({ byProvider }: RecordStore, ctx: ExtensionContext): string {
  const sources = [...byProvider.values()].flatMap((it) => Object.values(it.sources));
  const failure = sources.find((source) => source.failure)?.failure;
  const cause = isOffline()
    ? "PI_OFFLINE is set"
    : failure
      ? `the services could not be reached (${failure.why})`
      : sources.length > 0
        ? "the services list none"
        : "the services have not answered";
  const retry = ctx.hasUI ? "type /free-refresh" : "try again";
  return `No free models: ${cause}. With a network, ${retry}. Without one, try the demo: run "npm run demo" in pi-thrift's folder.`;
}

/** The pool is another extension, which the user may not have. */
function hasPool(pi: ExtensionAPI): boolean {
  return pi.getCommands().some(({ name }) => name === "free-pool");
}

/** Tells a user who has no model the one next thing to type. */
export async function suggestNextStep(deps: StartupDeps, ctx: ExtensionContext): Promise<void> {
  const { registry, records } = deps;
  const free = registry.list().length > 0;
  const hosted = registry.services.some((it) => !it.catalog.server && !registry.closure(it));
  if (!free && hosted) warn(ctx, nothingListed(await records(), ctx));
  if (!free || !ctx.hasUI) return;
  const keyless = registry.list().some(({ service }) => !service.catalog.key);
  const pool = hasPool(deps.pi) ? "/free-pool to use them all, or " : "";
  say(
    ctx,
    `Free models are ready${keyless ? ", with no key" : ""}. Type ${pool}/free-catalog to choose one.`,
  );
}

export async function showStartupNotice(
  deps: StartupDeps,
  ctx: ExtensionContext,
  reason: SessionStartEvent["reason"],
): Promise<void> {
  const { pi, registry } = deps;
  const entry = registry.selected(ctx);
  if (!entry) return reason === "startup" ? suggestNextStep(deps, ctx) : undefined;
  // The guard asks about a model that Pi put in place of the user's, and says what it may do.
  if (unchosenModel(pi, ctx)) return;
  const selection = await deps.selection();
  if (reason !== "startup") return selection.enter(entry);

  const flags = piFlags();
  if (flags.thinking || flags.model?.endsWith(`:${pi.getThinkingLevel()}`)) {
    selection.suspend(entry);
  }
  const unchosen = pickedByPi(pi, ctx, flags);
  // A prompt on the command line would go out before anyone could read a notice.
  const given = Math.max(flags.messages.length, Math.sign(flags.fileArgs.length));
  const unseen = ctx.hasUI ? given : Number.POSITIVE_INFINITY;
  await selection.enter(entry, unchosen ? unseen : 0);
  const fresh = !ctx.sessionManager.getBranch().some(({ type }) => type === "message");
  if (unchosen && fresh && ctx.hasUI && given === 0) {
    const next = hasPool(pi)
      ? "/free-pool to use every free model, so that one's limit or outage does not stop you"
      : "/free-catalog to choose another model";
    const keyless = entry.service.catalog.key ? "" : " and needs no key";
    say(ctx, `${entry.name} is free${keyless}. Type your task, or ${next}.`);
  }
}
