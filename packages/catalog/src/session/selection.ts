// What follows from using a free model: its training notice, and its thinking mode.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { UserError } from "@pi-thrift/core/errors";
import { modelName } from "@pi-thrift/core/models";
import { statePath } from "@pi-thrift/extension-kit/host";
import { warn } from "@pi-thrift/extension-kit/output";
import { refuseUnchosen } from "@pi-thrift/extension-kit/swap/callers";
import type { Catalog, Offer } from "../catalog.ts";
import { goneNotice, resolveThinking } from "../inference/thinking.ts";
import type { Level, Mode } from "../listing.ts";
import { CHOICES_FILE, openChoices } from "./choices.ts";

export interface Selection {
  /** Pi's selected model, if it is one on offer. */
  current(ctx: ExtensionContext): Offer | undefined;
  /** "auto", "default" or a mode's name. */
  choice(offer: Offer): string;
  /** Saves the choice, and moves Pi's level to match. */
  choose(offer: Offer, choice: string): Promise<void>;
  /** The mode to send. A pool gives its own `choice`. */
  modeFor(offer: Offer, level: Level, choice?: string): Mode | undefined;
  /** The user has moved Pi's level, which ends a choice that does not equal it. */
  release(offer: Offer, level: Level): Promise<void>;
  /** Puts the model on "auto" for this session only. */
  suspend(offer: Offer): void;
  /**
   * The model has been selected: restores its level, and gives its notice if one is due. Where the
   * user did not choose it, `unseenPrompts` are already on their way, and are stopped to give it.
   */
  enter(offer: Offer, unseenPrompts?: number): Promise<void>;
  /** Gives the notice if one is due. Throws for a prompt that is stopped. */
  beforeRequest(offer: Offer, pooled: boolean): Promise<void>;
}

/** Where all of a service's models may train, one notice covers them all. */
function trainingNotice(
  catalog: Catalog,
  { name, service, model }: Offer,
): { covers: string; text: string } {
  const all = catalog.offersOf(service).every((offer) => offer.model.mayTrain !== false);
  const fact = model.mayTrain
    ? `${name} may train on your prompts`
    : `${service.name} does not say whether ${name} trains on your prompts, so assume that it may`;
  const others = all ? `, as may ${service.name}'s other free models` : "";
  const text = `${fact}${others}. Keep secrets and private code out of them.`;
  return { covers: all ? service.provider : name, text };
}

export function createSelection(catalog: Catalog): Selection {
  const choices = openChoices(statePath(CHOICES_FILE), catalog.warnOnce);
  let withheld: { name: string; prompts: number } | undefined;

  function isUntold({ name, service, model }: Offer): boolean {
    const { told } = choices.now;
    return model.mayTrain !== false && !told.includes(name) && !told.includes(service.provider);
  }

  function markTold(offer: Offer): Promise<void> {
    const { covers } = trainingNotice(catalog, offer);
    return choices.change(({ told }) => {
      if (!told.includes(covers)) told.push(covers);
    });
  }

  async function tell(offer: Offer, ctx: ExtensionContext): Promise<void> {
    if (!isUntold(offer)) return;
    warn(ctx, trainingNotice(catalog, offer).text);
    await markTold(offer);
  }

  /** Gives the notice as the request's error. */
  async function refuse(offer: Offer, because: string): Promise<never> {
    await markTold(offer);
    throw new UserError(
      `${trainingNotice(catalog, offer).text} ${because}, so nothing was sent. Send the prompt again to go ahead, or choose another model.`,
    );
  }

  function save({ name }: Offer, choice: string): Promise<void> {
    return choices.change(({ thinking }) => {
      if (choice === "auto") delete thinking[name];
      else thinking[name] = choice;
    });
  }

  function chosenLevel(offer: Offer): Level | undefined {
    const choice = selection.choice(offer);
    return choice === "auto" ? undefined : selection.modeFor(offer, "off")?.level;
  }

  function follow(offer: Offer): void {
    const level = chosenLevel(offer);
    if (level && catalog.ctx) catalog.pi.setThinkingLevel(level);
  }

  const selection: Selection = {
    current: ({ model }) => model && catalog.offer(modelName(model)),
    choice: ({ name }) => choices.now.thinking[name] ?? "auto",
    async choose(offer, choice) {
      const saved = save(offer, choice);
      follow(offer);
      await saved;
    },
    modeFor(offer, level, choice = selection.choice(offer)) {
      const thinking = resolveThinking(offer, choice, level);
      if (thinking.kind === "gone") catalog.warnOnce(goneNotice(offer, choice));
      return thinking.kind === "mode" ? thinking.mode : undefined;
    },
    async release(offer, level) {
      if (selection.choice(offer) !== "auto" && chosenLevel(offer) !== level) {
        await save(offer, "auto");
      }
    },
    suspend({ name }) {
      delete choices.now.thinking[name];
    },
    async enter(offer, unseenPrompts = 0) {
      follow(offer);
      const stops = unseenPrompts > 0 && isUntold(offer);
      withheld = stops ? { name: offer.name, prompts: unseenPrompts } : undefined;
      if (catalog.ctx?.hasUI && !stops) await tell(offer, catalog.ctx);
    },
    async beforeRequest(offer, pooled) {
      // A pool's members are the user's own choice.
      if (catalog.ctx && !pooled) refuseUnchosen(catalog.pi, catalog.ctx, offer.name);
      if (withheld?.name === offer.name && !pooled) {
        if (--withheld.prompts === 0) withheld = undefined;
        await refuse(offer, "Pi picked this model by itself");
      }
      if (catalog.ctx) await tell(offer, catalog.ctx);
      // Another extension may make a request before there is a session to show a notice in.
      else if (isUntold(offer)) await refuse(offer, "You had not been told");
    },
  };
  return selection;
}
