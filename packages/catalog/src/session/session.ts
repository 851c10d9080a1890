// Follows Pi's session: the footer, the background refresh, and changes of model and level.

import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { messageOf } from "@pi-thrift/core/errors";
import { isOffline } from "@pi-thrift/extension-kit/host";
import { load } from "@pi-thrift/extension-kit/lazy";
import type { Catalog } from "../catalog.ts";

const STATUS_KEY = "catalog";
const STATUS_COLUMNS = 20;
const NARROW_STATUS_COLUMNS = 12;
const NARROW_COLUMNS = 60;
/** Loading the refresh would otherwise hold up Pi's first screen. */
const REFRESH_DELAY_MS = 250;

export interface Session {
  /** Brings the footer into line with the settings and the offers. */
  showFooter(): Promise<void>;
}

/** The fullest form that fits. */
export function statusLine(counts: [name: string, count: number][], columns: number): string {
  const named = counts.map(([name, count]) => `${name} ${count}`);
  const initials = counts.map(([name, count]) => `${name[0]}${count}`).join(" ");
  const room = columns < NARROW_COLUMNS ? NARROW_STATUS_COLUMNS : STATUS_COLUMNS;
  const forms = [named.join(" · "), named.join(" "), initials].map((form) => `free ${form}`);
  return forms.find((form) => form.length <= room) ?? initials;
}

function nameOf({ model }: ExtensionContext): string {
  return `${model?.provider}/${model?.id}`;
}

/** `refreshed` says that this start has already begun its one refresh. */
export function followSession(catalog: Catalog, refreshed: boolean): Session {
  const { pi, settings } = catalog;
  const report = (error: unknown): void => catalog.warnOnce(messageOf(error));
  let selected = "";
  let hasFooter = false;
  let awaitsModels = false;
  let timer: NodeJS.Timeout | undefined;

  function showStatus(): void {
    const { ctx } = catalog;
    if (!ctx?.hasUI) return;
    const counts = catalog.services.map((service): [string, number] => [
      service.shortName,
      catalog.offersOf(service).length,
    ]);
    const shown = settings.footer.counts && counts.some(([, count]) => count > 0);
    const line = statusLine(counts, process.stdout.columns ?? 80);
    const styled = ctx.mode === "tui" ? ctx.ui.theme.fg("dim", line) : line;
    ctx.ui.setStatus(STATUS_KEY, shown ? styled : undefined);
  }

  async function showFooter(): Promise<void> {
    showStatus();
    const wanted = settings.footer.style === "compact";
    // The slot may be another extension's, so it is given back only if it was taken.
    if (catalog.ctx?.mode !== "tui" || wanted === hasFooter) return;
    hasFooter = wanted;
    const module = wanted ? await load(() => import("../screens/compact-footer.ts")) : undefined;
    const footer = module?.compactFooter(catalog, await catalog.selection());
    catalog.ctx?.ui.setFooter(footer);
  }

  /** After the offers change: is the selected model still one of them, with its chosen mode? */
  async function review(wasOffered: boolean): Promise<void> {
    const offer = catalog.offer(selected);
    if (offer) (await catalog.selection()).modeFor(offer, "off");
    else if (wasOffered && catalog.troubles.get(selected)?.kind !== "withdrawn") {
      const { blockedNotice } = await load(() => import("../inference/outcome.ts"));
      catalog.warnOnce(blockedNotice(catalog, selected));
    } else if (awaitsModels && catalog.services.some((it) => catalog.offersOf(it).length > 0)) {
      awaitsModels = false;
      const { guide } = await load(() => import("./arrival.ts"));
      if (catalog.ctx) guide(catalog, catalog.ctx);
    }
  }

  catalog.onChange = () => {
    if (!catalog.ctx) return;
    showStatus();
    const wasOffered = catalog.services.some(({ provider }) => selected.startsWith(`${provider}/`));
    review(wasOffered).catch(report);
  };

  pi.on("session_start", async ({ reason }, ctx) => {
    catalog.open(ctx);
    selected = nameOf(ctx);
    if (ctx.mode === "tui") process.stdout.on("resize", showStatus);
    await showFooter();
    const modelless = !ctx.model || !ctx.modelRegistry.hasConfiguredAuth(ctx.model);
    awaitsModels = modelless && catalog.services.every((it) => catalog.offersOf(it).length === 0);
    if (modelless || catalog.offer(selected)) {
      await (await load(() => import("./arrival.ts"))).arrive(catalog, ctx, reason);
    }
    if (reason !== "startup" || refreshed || isOffline()) return;
    timer = setTimeout(() => catalog.refresh().catch(report), ctx.hasUI ? REFRESH_DELAY_MS : 0);
  });

  pi.on("session_shutdown", () => {
    clearTimeout(timer);
    process.stdout.off("resize", showStatus);
    catalog.close();
  });

  pi.on("model_select", async (_event, ctx) => {
    selected = nameOf(ctx);
    awaitsModels = false;
    const offer = catalog.offer(selected);
    if (offer) await (await catalog.selection()).enter(offer);
  });

  pi.on("thinking_level_select", async ({ level }, ctx) => {
    // On a switch of model Pi resets the level, before it announces the switch.
    const byUser = nameOf(ctx) === selected && level === pi.getThinkingLevel();
    const offer = byUser && catalog.offer(selected);
    if (offer) await (await catalog.selection()).release(offer, level);
  });

  return { showFooter };
}
