import { UserError } from "@pi-thrift/core/errors";
import { say } from "@pi-thrift/extension-kit/output";
import { plainLine } from "@pi-thrift/extension-kit/text";
import type { Offer } from "../catalog.ts";
import { resolveThinking } from "../inference/thinking.ts";
import type { Level } from "../listing.ts";
import type { Invocation } from "./index.ts";

function inEffect(offer: Offer, choice: string, level: Level): string {
  const thinking = resolveThinking(offer, choice, level);
  if (thinking.kind === "gone") return `none is sent, as the saved mode "${choice}" is gone`;
  const what = thinking.kind === "mode" ? thinking.mode.name : "the provider's default";
  return choice === "auto" ? `${what} (auto)` : what;
}

function optionsFor(offer: Offer): Map<string, string> {
  return new Map([
    ["auto", "follow Pi's level"],
    ["default", "leave it to the provider (not off)"],
    ...offer.model.modes.map(({ name, level }): [string, string] => [
      name,
      level ? `Pi's level ${level}` : "no Pi level equals it",
    ]),
  ]);
}

export async function run({ args, ctx, catalog }: Invocation): Promise<void> {
  const selection = await catalog.selection();
  const offer = selection.current(ctx);
  if (!offer) {
    throw new UserError(
      "/free-thinking is for a model from /free-catalog. Select one first. A pool's members take their modes from free-pool.json.",
    );
  }
  const status = (): string =>
    `Thinking for ${offer.name}: ${inEffect(offer, selection.choice(offer), catalog.pi.getThinkingLevel())}`;
  const options = optionsFor(offer);
  const names = [...options.keys()];
  const width = Math.max(...names.map((name) => name.length));
  const lines = [...options].map(
    ([name, meaning]) =>
      `${name === selection.choice(offer) ? "●" : "○"} ${name.padEnd(width)}  ${meaning}`,
  );

  if (!args && offer.model.modes.length === 0) {
    return say(ctx, `${status()}\nThe model advertises no thinking modes.`);
  }
  if (!args && ctx.mode !== "tui") return say(ctx, [status(), ...lines].join("\n"));
  const choice = args || names[lines.indexOf((await ctx.ui.select(status(), lines)) ?? "")];
  if (choice === undefined) return;
  if (!options.has(choice)) {
    throw new UserError(
      `${offer.name} has no thinking mode "${plainLine(choice, 40)}". Choose from: ${names.join(", ")}.`,
    );
  }
  await selection.choose(offer, choice);
  say(ctx, status());
}
