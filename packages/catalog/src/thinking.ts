// Which of a model's own thinking modes a choice comes to.
import { clampThinkingLevel } from "@mariozechner/pi-ai";
import type { ThinkingLevel } from "@pi-thrift/core";
import type { CatalogEntry, ThinkingMode } from "./listing.ts";
import { piModel } from "./provider.ts";

export type ResolvedThinking =
  | { kind: "mode"; mode: ThinkingMode }
  /** Nothing is sent, which leaves it to the provider. */
  | { kind: "default" }
  /** The chosen mode is no longer advertised. Nothing is sent in its place. */
  | { kind: "gone" };

/** `choice` is "auto", "default" or a mode's name. */
export function resolveThinking(
  { service, model }: CatalogEntry,
  choice: string,
  level: ThinkingLevel,
): ResolvedThinking {
  if (choice === "default") return { kind: "default" };
  const registered = piModel(service, model);
  const nearest = registered.thinkingLevelMap?.[clampThinkingLevel(registered, level)];
  const wanted = choice === "auto" ? nearest : choice;
  const mode = model.modes.find(({ name }) => name === wanted);
  if (mode) return { kind: "mode", mode };
  return { kind: choice === "auto" ? "default" : "gone" };
}
