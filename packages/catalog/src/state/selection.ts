// What follows from using a free model: its training notice, and its thinking mode.
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { UserError } from "@pi-thrift/core/errors";
import { modelName } from "@pi-thrift/core/models";
import type { ThinkingLevel } from "@pi-thrift/core/thinking";
import { warn } from "@pi-thrift/extension-kit/output";
import { refuseUnchosen } from "@pi-thrift/extension-kit/swap/callers";
import type { CatalogEntry, ThinkingMode } from "../listing.ts";
import { goneNotice, resolveThinking } from "../thinking.ts";
import { openChoices } from "./choices.ts";
import type { Registry } from "./registry.ts";
import type { ActiveSession } from "./session.ts";

export interface Selection {
  /** Pi's selected model, if it is one of the catalog's. */
  current(ctx: ExtensionContext): CatalogEntry | undefined;
  /** "auto", "default" or a mode's name. */
  choice(entry: CatalogEntry): string;
  /** Saves the choice, and moves Pi's level to match. */
  choose(entry: CatalogEntry, choice: string): Promise<void>;
  /** The mode to send. A pool gives its own `choice`. */
  modeFor(entry: CatalogEntry, level: ThinkingLevel, choice?: string): ThinkingMode | undefined;
  /** The user has moved Pi's level, which ends a choice that does not equal it. */
  release(entry: CatalogEntry, level: ThinkingLevel): Promise<void>;
  /** Puts the model on "auto" for this session only. */
  suspend(entry: CatalogEntry): void;
  /**
   * The model has been selected: restores its level, and gives its notice if one is due. Where the
   * user did not choose it, `unseenPrompts` are already on their way, and are stopped to give it.
   */
  enter(entry: CatalogEntry, unseenPrompts?: number): Promise<void>;
  /** Gives the notice if one is due. Throws for a prompt that is stopped. */
  beforeRequest(entry: CatalogEntry, pooled: boolean): Promise<void>;
}

/** Where all of a service's models may train, one notice covers them all. */
function trainingNotice(
  registry: Registry,
  { name, service, model }: CatalogEntry,
): { covers: string; text: string } {
  const all = registry.list(service).every((entry) => entry.model.mayTrain !== false);
  const fact = model.mayTrain
    ? `${name} may train on your prompts`
    : `${service.name} does not say whether ${name} trains on your prompts, so assume that it may`;
  const others = all ? `, as may ${service.name}'s other free models` : "";
  const text = `${fact}${others}. Keep secrets and private code out of them.`;
  return { covers: all ? service.provider : name, text };
}

export function createSelection(
  pi: ExtensionAPI,
  session: ActiveSession,
  registry: Registry,
): Selection {
  const choices = openChoices(session.warnOnce);
  let withheld: { name: string; prompts: number } | undefined;

  function needsNotice({ name, service, model }: CatalogEntry): boolean {
    const { told } = choices.current;
    return model.mayTrain !== false && !told.includes(name) && !told.includes(service.provider);
  }

  function markNoticeGiven(entry: CatalogEntry): Promise<void> {
    const { covers } = trainingNotice(registry, entry);
    return choices.change(({ told }) => {
      if (!told.includes(covers)) told.push(covers);
    });
  }

  async function giveNotice(entry: CatalogEntry, ctx: ExtensionContext): Promise<void> {
    if (!needsNotice(entry)) return;
    warn(ctx, trainingNotice(registry, entry).text);
    await markNoticeGiven(entry);
  }

  /** Gives the notice as the request's error. */
  async function refuse(entry: CatalogEntry, because: string): Promise<never> {
    await markNoticeGiven(entry);
    throw new UserError(
      `${trainingNotice(registry, entry).text} ${because}, so nothing was sent. Send the prompt again to go ahead, or choose another model.`,
    );
  }

  function save({ name }: CatalogEntry, choice: string): Promise<void> {
    return choices.change(({ thinking }) => {
      if (choice === "auto") delete thinking[name];
      else thinking[name] = choice;
    });
  }

  function chosenLevel(entry: CatalogEntry): ThinkingLevel | undefined {
    const choice = selection.choice(entry);
    return choice === "auto" ? undefined : selection.modeFor(entry, "off")?.level;
  }

  function matchPiLevel(entry: CatalogEntry): void {
    const level = chosenLevel(entry);
    if (level && session.ctx) pi.setThinkingLevel(level);
  }

  const selection: Selection = {
    current: ({ model }) => model && registry.get(modelName(model)),
    choice: ({ name }) => choices.current.thinking[name] ?? "auto",
    async choose(entry, choice) {
      const saved = save(entry, choice);
      matchPiLevel(entry);
      await saved;
    },
    modeFor(entry, level, choice = selection.choice(entry)) {
      const thinking = resolveThinking(entry, choice, level);
      if (thinking.kind === "gone") session.warnOnce(goneNotice(entry, choice));
      return thinking.kind === "mode" ? thinking.mode : undefined;
    },
    async release(entry, level) {
      if (selection.choice(entry) !== "auto" && chosenLevel(entry) !== level) {
        await save(entry, "auto");
      }
    },
    suspend({ name }) {
      delete choices.current.thinking[name];
    },
    async enter(entry, unseenPrompts = 0) {
      matchPiLevel(entry);
      const stops = unseenPrompts > 0 && needsNotice(entry);
      withheld = stops ? { name: entry.name, prompts: unseenPrompts } : undefined;
      if (session.ctx?.hasUI && !stops) await giveNotice(entry, session.ctx);
    },
    async beforeRequest(entry, pooled) {
      // A pool's members are the user's own choice.
      if (session.ctx && !pooled) refuseUnchosen(pi, session.ctx, entry.name);
      if (withheld?.name === entry.name && !pooled) {
        if (--withheld.prompts === 0) withheld = undefined;
        await refuse(entry, "Pi picked this model by itself");
      }
      if (session.ctx) await giveNotice(entry, session.ctx);
      // Another extension may make a request before there is a session to show a notice in.
      else if (needsNotice(entry)) await refuse(entry, "You had not been told");
    },
  };
  return selection;
}
