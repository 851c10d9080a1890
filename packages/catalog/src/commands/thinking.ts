import { type ThinkingLevel, UserError } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { say } from "@pi-thrift/extension-kit/output";
import type { CatalogEntry } from "../listing.ts";
import { resolveThinking } from "../thinking.ts";
import type { RunCommand } from "./types.ts";

function inEffect(entry: CatalogEntry, choice: string, level: ThinkingLevel): string {
  const thinking = resolveThinking(entry, choice, level);
  if (thinking.kind === "gone") return `none is sent, as the saved mode "${choice}" is gone`;
  const what = thinking.kind === "mode" ? thinking.mode.name : "the provider's default";
  return choice === "auto" ? `${what} (auto)` : what;
}

export const run: RunCommand = async (args, ctx, deps) => {
  const selection = await deps.selection();
  const entry = deps.registry.selected(ctx);
  if (!entry) {
    throw new UserError(
      "/free-thinking is for a model from /free-catalog. Select one first. A pool's members take their modes from free-pool.json.",
    );
  }
  const status = (): string =>
    `Thinking for ${entry.name}: ${inEffect(entry, selection.choice(entry), deps.pi.getThinkingLevel())}`;
  const options = [
    ["auto", "follow Pi's level"],
    ["default", "leave it to the provider (not off)"],
    ...entry.model.modes.map(
      ({ name, level }) => [name, level ? `Pi's level ${level}` : "no Pi level equals it"] as const,
    ),
  ] as const;
  const names = options.map(([name]) => name);
  const width = Math.max(...names.map((name) => name.length));
  const lines = options.map(
    ([name, meaning]) =>
      `${name === selection.choice(entry) ? "●" : "○"} ${name.padEnd(width)}  ${meaning}`,
  );

  if (!args && entry.model.modes.length === 0) {
    return say(ctx, `${status()}\nThe model advertises no thinking modes.`);
  }
  if (!args && ctx.mode !== "tui") return say(ctx, [status(), ...lines].join("\n"));
  const choice = args || names[lines.indexOf((await ctx.ui.select(status(), lines)) ?? "")];
  if (choice === undefined) return;
  if (!names.includes(choice)) {
    throw new UserError(
      `${entry.name} has no thinking mode "${plainLine(choice, 40)}". Choose from: ${names.join(", ")}.`,
    );
  }
  await selection.choose(entry, choice);
  say(ctx, status());
};
