// The start of a session on a free model, or on none: what the user did not choose, they are told.
import {
  type ExtensionContext,
  parseArgs,
  type SessionStartEvent,
} from "@mariozechner/pi-coding-agent";
import { modelName } from "@pi-thrift/core/models";
import { isOffline } from "@pi-thrift/extension-kit/host";
import { say, warn } from "@pi-thrift/extension-kit/output";
import { unchosenModel } from "@pi-thrift/extension-kit/swap/callers";
import type { Catalog } from "../catalog.ts";

type Flags = ReturnType<typeof parseArgs>;

/** A newcomer, with no key and no saved model, is put on the first model that needs none. */
function pickedByPi(catalog: Catalog, ctx: ExtensionContext, flags: Flags): boolean {
  const { defaultProvider, defaultModel } = catalog.pi.getSettings();
  const isDefault = ctx.model?.provider === defaultProvider && ctx.model?.id === defaultModel;
  return !(flags.model || flags.provider || ctx.scopedModels.length > 0 || isDefault);
}

function nothingListed(catalog: Catalog, ctx: ExtensionContext): string {
  const sources = [...(catalog.dossiers?.values() ?? [])].flatMap((it) =>
    Object.values(it.sources),
  );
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

/** Tells a user who has no model the one next thing to type. */
export function guide(catalog: Catalog, ctx: ExtensionContext): void {
  const free = catalog.services.some((service) => catalog.offersOf(service).length > 0);
  if (!free && catalog.services.length > 0) warn(ctx, nothingListed(catalog, ctx));
  if (free && ctx.hasUI)
    say(ctx, "Free models are ready, with no key. Type /free-catalog to choose one.");
}

export async function arrive(
  catalog: Catalog,
  ctx: ExtensionContext,
  reason: SessionStartEvent["reason"],
): Promise<void> {
  const offer = ctx.model && catalog.offer(modelName(ctx.model));
  if (!offer) return reason === "startup" ? guide(catalog, ctx) : undefined;
  // The guard asks about a model that Pi put in place of the user's, and says what it may do.
  if (unchosenModel(catalog.pi, ctx)) return;
  const selection = await catalog.selection();
  if (reason !== "startup") return selection.enter(offer);

  const flags = parseArgs(process.argv.slice(2));
  if (flags.thinking || flags.model?.endsWith(`:${catalog.pi.getThinkingLevel()}`)) {
    selection.suspend(offer);
  }
  const unchosen = pickedByPi(catalog, ctx, flags);
  // A prompt on the command line would go out before anyone could read a notice.
  const given = Math.max(flags.messages.length, Math.sign(flags.fileArgs.length));
  const unseen = ctx.hasUI ? given : Number.POSITIVE_INFINITY;
  await selection.enter(offer, unchosen ? unseen : 0);
  const fresh = !ctx.sessionManager.getBranch().some(({ type }) => type === "message");
  if (unchosen && fresh && ctx.hasUI && given === 0) {
    say(
      ctx,
      `${offer.name} is free and needs no key. Type your task, or /free-catalog to choose another model.`,
    );
  }
}
