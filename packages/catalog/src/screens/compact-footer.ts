// The one-line footer: folder, context use, the model's id and its thinking mode.

import { basename } from "node:path";
import type { ExtensionContext, ExtensionUIContext } from "@mariozechner/pi-coding-agent";
import { truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@mariozechner/pi-tui";
import { formatCount, plainLine } from "@pi-thrift/extension-kit";
import type { CatalogDeps } from "../state/deps.ts";
import type { Selection } from "../state/selection.ts";
import { resolveThinking } from "../thinking.ts";

const SEPARATOR = " · ";
const MIN_FOLDER_COLUMNS = 6;

export interface FooterFacts {
  folder: string;
  context: string;
  model: string;
  thinking: string;
  statuses: string[];
}

/** The statuses give way first, then the folder, then the context. The id wraps before it is cut. */
export function footerLines(facts: FooterFacts, width: number): string[] {
  const { folder, context, model, thinking, statuses } = facts;
  const join = (...parts: string[]): string => parts.filter(Boolean).join(SEPARATOR);
  const room = width - visibleWidth(join(context, model, thinking)) - SEPARATOR.length;
  const place = room < MIN_FOLDER_COLUMNS ? "" : plainLine(truncateToWidth(folder, room, "…"));
  const own = join(place, context, model, thinking);
  const forms = statuses.map((_status, cut) =>
    join(own, ...statuses.slice(0, statuses.length - cut)),
  );
  const line = [...forms, own].find((form) => visibleWidth(form) <= width);
  return line ? [line] : wrapTextWithAnsi(join(model, thinking), width);
}

function contextUse(ctx: ExtensionContext): string {
  const usage = ctx.getContextUsage();
  if (!usage) return "";
  return `${usage.percent === null ? "?" : Math.round(usage.percent)}%/${formatCount(usage.contextWindow)}`;
}

export function compactFooter(
  { pi, session, registry }: CatalogDeps<"pi" | "session" | "registry">,
  selection: Selection,
): NonNullable<Parameters<ExtensionUIContext["setFooter"]>[0]> {
  function thinkingMode(ctx: ExtensionContext): string {
    const level = pi.getThinkingLevel();
    const entry = registry.selected(ctx);
    if (!entry) return ctx.model?.reasoning ? level : "";
    const thinking = resolveThinking(entry, selection.choice(entry), level);
    if (thinking.kind === "mode") return thinking.mode.name;
    return entry.model.thinks || entry.model.modes.length > 0 ? "default" : "";
  }

  return (_tui, theme, data) => {
    // Pi measures the whole conversation for this, and the footer is drawn at every keystroke.
    let measured = { key: "", context: "" };
    return {
      render(width) {
        const { ctx } = session;
        if (!ctx) return [];
        const key = `${ctx.sessionManager.getLeafId()} ${ctx.model?.contextWindow}`;
        if (key !== measured.key) measured = { key, context: contextUse(ctx) };
        const facts = {
          folder: plainLine(basename(ctx.cwd) || ctx.cwd),
          context: measured.context,
          model: plainLine(ctx.model?.id ?? "no model"),
          thinking: thinkingMode(ctx),
          statuses: [...data.getExtensionStatuses().values()].map((status) => plainLine(status)),
        };
        return footerLines(facts, width).map((line) => theme.fg("dim", line));
      },
      invalidate() {},
    };
  };
}
