// Tells the user when the model is not sent all that they wrote.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { modelName } from "@pi-thrift/core";
import { formatCount, plural } from "@pi-thrift/extension-kit";
import { warn } from "@pi-thrift/extension-kit/output";
import { idOf } from "../history/part.ts";
import { snippet } from "../shaping/log.ts";
import type { FittedRequest } from "./record.ts";

/** In a long session another old one-liner goes every few turns, which is worth saying only once. */
const LONG_CHARS = 400;

export function createNotices(): (request: FittedRequest, ctx: ExtensionContext) => void {
  const told = new Set<string>();
  let toldOfShort = false;
  return ({ model, budgetTokens, fitted }, ctx) => {
    const fresh = (fitted.cut?.shortened ?? []).filter(
      (part) =>
        !told.has(idOf(part)) && (part.bytes > LONG_CHARS || part.images > 0 || !toldOfShort),
    );
    const [first] = fresh;
    if (!first) return;
    for (const part of fresh) told.add(idOf(part));
    toldOfShort ||= fresh.some((part) => part.bytes <= LONG_CHARS);
    const others = fresh.length > 1 ? ` and ${plural(fresh.length - 1, "other")} were` : " was";
    const budget = `${formatCount(budgetTokens)}-token budget of ${modelName(model)}`;
    warn(
      ctx,
      `Your message "${snippet(first.text, 40)}"${others} shortened to fit the ${budget}. The model is told how to get the rest, and the session keeps all of it.`,
    );
  };
}
