// What follows from using a free model: its training notice, and its thinking mode.
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { messageOf, type ThinkingLevel, UserError } from "@pi-thrift/core";
import { statePath } from "@pi-thrift/extension-kit/host";
import { warn } from "@pi-thrift/extension-kit/output";
import { stateFile } from "@pi-thrift/extension-kit/state";
import { refuseUnchosen } from "@pi-thrift/extension-kit/swap/callers";
import * as v from "valibot";
import type { CatalogEntry, ThinkingMode } from "../listing.ts";
import { resolveThinking } from "../thinking.ts";
import type { Registry } from "./registry.ts";
import type { ActiveSession } from "./session.ts";

const FILE = "catalog-choices.json";

const Choices = v.object({
  /** "default" or a mode's name, by "provider/id". A model that is not here is on "auto". */
  thinking: v.record(v.string(), v.string()),
  /** The models, or whole providers, that the user knows may train on prompts. */
  told: v.array(v.string()),
});
type Choices = v.InferOutput<typeof Choices>;

const initial = (): Choices => ({ thinking: {}, told: [] });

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
  const terms = service.catalog.terms ? ` ${service.catalog.terms}` : "";
  const text = `${fact}${others}. Keep secrets and private code out of them.${terms}`;
  return { covers: all ? service.provider : name, text };
}

export class Selection {
  readonly #deps: { pi: ExtensionAPI; session: ActiveSession; registry: Registry };
  readonly #file = stateFile({ path: statePath(FILE), version: 1, schema: Choices, initial });
  readonly #choices = initial();
  #withheld: { name: string; prompts: number } | undefined;

  constructor(pi: ExtensionAPI, session: ActiveSession, registry: Registry) {
    this.#deps = { pi, session, registry };
    try {
      this.#choices = this.#file.read();
    } catch (error) {
      session.warnOnce(messageOf(error));
    }
  }

  /** "auto", "default" or a mode's name. */
  choice({ name }: CatalogEntry): string {
    return this.#choices.thinking[name] ?? "auto";
  }

  /** Saves the choice, and moves Pi's level to match. */
  async choose(entry: CatalogEntry, choice: string): Promise<void> {
    const saved = this.#save(({ thinking }) => {
      if (choice === "auto") delete thinking[entry.name];
      else thinking[entry.name] = choice;
    });
    this.#matchPiLevel(entry);
    await saved;
  }

  /** The mode to send. A pool gives its own `choice`. */
  modeFor(
    entry: CatalogEntry,
    level: ThinkingLevel,
    choice = this.choice(entry),
  ): ThinkingMode | undefined {
    const thinking = resolveThinking(entry, choice, level);
    if (thinking.kind === "gone") {
      this.#deps.session.warnOnce(
        `${entry.name} no longer has the thinking mode "${choice}", so none is sent. Choose another with /free-thinking.`,
      );
    }
    return thinking.kind === "mode" ? thinking.mode : undefined;
  }

  /** The user has moved Pi's level, which ends a choice that does not equal it. */
  async release(entry: CatalogEntry, level: ThinkingLevel): Promise<void> {
    if (this.choice(entry) === "auto" || this.modeFor(entry, "off")?.level === level) return;
    await this.choose(entry, "auto");
  }

  /** Puts the model on "auto" for this session only. */
  suspend({ name }: CatalogEntry): void {
    delete this.#choices.thinking[name];
  }

  /**
   * The model has been selected: restores its level, and gives its notice if one is due. Where the
   * user did not choose it, `unseenPrompts` are already on their way, and are stopped to give it.
   */
  async enter(entry: CatalogEntry, unseenPrompts = 0): Promise<void> {
    const { ctx } = this.#deps.session;
    this.#matchPiLevel(entry);
    const due = this.#needsNotice(entry);
    const stops = due && unseenPrompts > 0;
    this.#withheld = stops ? { name: entry.name, prompts: unseenPrompts } : undefined;
    if (due && !stops && ctx?.hasUI) await this.#giveNotice(entry, ctx);
  }

  /** Gives the notice if one is due. Throws for a prompt that is stopped. */
  async beforeRequest(entry: CatalogEntry, pooled: boolean): Promise<void> {
    const { pi, session } = this.#deps;
    // A pool's members are the user's own choice.
    if (session.ctx && !pooled) refuseUnchosen(pi, session.ctx, entry.name);
    if (this.#withheld?.name === entry.name && !pooled) {
      if (--this.#withheld.prompts === 0) this.#withheld = undefined;
      await this.#giveNotice(entry, undefined, "Pi picked this model by itself");
    }
    // Another extension may make a request before there is a session to show a notice in.
    if (this.#needsNotice(entry)) await this.#giveNotice(entry, session.ctx);
  }

  #needsNotice({ name, service, model }: CatalogEntry): boolean {
    const { told } = this.#choices;
    return model.mayTrain !== false && !told.includes(name) && !told.includes(service.provider);
  }

  /** With no `ctx` to show it in, the notice is thrown as the request's error. */
  async #giveNotice(
    entry: CatalogEntry,
    ctx?: ExtensionContext,
    because = "You had not been told",
  ): Promise<void> {
    const { covers, text } = trainingNotice(this.#deps.registry, entry);
    if (ctx) warn(ctx, text);
    await this.#save(({ told }) => {
      if (!told.includes(covers)) told.push(covers);
    });
    if (ctx) return;
    throw new UserError(
      `${text} ${because}, so nothing was sent. Send the prompt again to go ahead, or choose another model.`,
    );
  }

  #matchPiLevel(entry: CatalogEntry): void {
    const level = this.choice(entry) !== "auto" && this.modeFor(entry, "off")?.level;
    if (level && this.#deps.session.ctx) this.#deps.pi.setThinkingLevel(level);
  }

  /** Takes effect at once, and stands for this session even if it cannot be saved. */
  async #save(edit: (choices: Choices) => void): Promise<void> {
    edit(this.#choices);
    await this.#file.update(edit).catch((error) => {
      this.#deps.session.warnOnce(`${messageOf(error)} Until then, choices last for this session.`);
    });
  }
}
