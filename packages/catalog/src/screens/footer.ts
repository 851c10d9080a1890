// What the catalog puts in Pi's footer: its counts, or a compact footer in place of Pi's.

import { load } from "@pi-thrift/extension-kit";
import { isAnonymous } from "../services.ts";
import type { FooterSettings } from "../settings.ts";
import type { CatalogDeps } from "../state/deps.ts";

const STATUS_KEY = "catalog";
const STATUS_COLUMNS = 20;
const NARROW_STATUS_COLUMNS = 12;
const NARROW_COLUMNS = 60;

type FooterDeps = CatalogDeps<"pi" | "session" | "registry" | "selection">;

export interface Footer {
  settings: Readonly<FooterSettings>;
  /** Takes effect at once. Saving it is up to the caller. */
  change(change: Partial<FooterSettings>): Promise<void>;
}

/** The fullest form that fits. */
export function statusLine(counts: [name: string, count: number][], columns: number): string {
  const named = counts.map(([name, count]) => `${name} ${count}`);
  const initials = counts.map(([name, count]) => `${name[0]}${count}`).join(" ");
  const room = columns < NARROW_COLUMNS ? NARROW_STATUS_COLUMNS : STATUS_COLUMNS;
  const fits = (form: string): boolean => form.length <= room;
  const forms = [named.join(" · "), named.join(" "), initials].map((form) => `free ${form}`);
  const total = `free ${counts.reduce((sum, [, count]) => sum + count, 0)}`;
  // Several services share an initial.
  return counts.length > 2
    ? (forms.slice(0, 2).find(fits) ?? total)
    : (forms.find(fits) ?? initials);
}

export function installFooter(deps: FooterDeps, saved: FooterSettings): Footer {
  const { pi, session, registry } = deps;
  const settings = { ...saved };
  let hasFooter = false;

  function showStatus(): void {
    const { ctx } = session;
    if (!ctx?.hasUI) return;
    const inUse = registry.services.filter((it) => isAnonymous(it) || registry.list(it).length > 0);
    const counts = inUse.map((service): [string, number] => [
      service.catalog.shortName,
      registry.list(service).length,
    ]);
    const shown = settings.counts && counts.some(([, count]) => count > 0);
    const line = statusLine(counts, process.stdout.columns ?? 80);
    const styled = ctx.mode === "tui" ? ctx.ui.theme.fg("dim", line) : line;
    ctx.ui.setStatus(STATUS_KEY, shown ? styled : undefined);
  }

  async function change(changed: Partial<FooterSettings>): Promise<void> {
    const wanted = Object.assign(settings, changed).style === "compact";
    showStatus();
    // The slot may be another extension's, so it is given back only if it was taken.
    if (session.ctx?.mode !== "tui" || wanted === hasFooter) return;
    hasFooter = wanted;
    const module = wanted ? await load(() => import("./compact-footer.ts")) : undefined;
    const footer = module?.compactFooter(deps, await deps.selection());
    session.ctx?.ui.setFooter(footer);
  }

  registry.onChange(showStatus);
  pi.on("session_start", (_event, ctx) => {
    if (ctx.mode === "tui") process.stdout.on("resize", showStatus);
    return change({});
  });
  pi.on("session_shutdown", () => void process.stdout.off("resize", showStatus));
  return { settings, change };
}
