// A list to choose from: a scrolling, searchable one in the terminal, and a dialog over RPC.
import type { ExtensionContext, Theme } from "@mariozechner/pi-coding-agent";
import {
  Input,
  matchesKey,
  truncateToWidth,
  visibleWidth,
  wrapTextWithAnsi,
} from "@mariozechner/pi-tui";
import { plainLine } from "@pi-thrift/extension-kit/text";

const PAGE_ROWS = 10;
/** A longer list can be searched. */
const SEARCH_ABOVE = 24;

export interface Item<Value> {
  label: string;
  detail?: string;
  value: Value;
}

interface Menu<Value> {
  title: string;
  /** Shown under the title. */
  note?: string;
  items: Item<Value>[];
  /** The label to start on. */
  start?: string;
  /** What Escape does. */
  escape?: string;
  /** False stops Up at the first item, and Down at the last. */
  wraps?: boolean;
  /** Closes the menu, as Escape does. */
  signal?: AbortSignal;
}

function rowsOf<Value>(items: Item<Value>[], at: number, width: number, theme: Theme): string[] {
  const widest = Math.max(...items.map(({ label, detail }) => (detail ? visibleWidth(label) : 0)));
  const column = Math.min(widest, Math.floor(width * 0.6));
  return items.map(({ label, detail = "" }, index) => {
    const gap = " ".repeat(Math.max(0, column - visibleWidth(label)) + 2);
    const name = index === at ? theme.fg("accent", `→ ${label}`) : `  ${label}`;
    return truncateToWidth(`${name}${detail && gap}${theme.fg("muted", detail)}`, width, "…");
  });
}

function inTerminal<Value>(
  ctx: ExtensionContext,
  menu: Menu<Value>,
): Promise<Item<Value> | undefined> {
  return ctx.ui.custom((tui, theme, _keys, done) => {
    const search = menu.items.length > SEARCH_ABOVE ? new Input() : undefined;
    let shown = menu.items;
    let at = Math.max(
      0,
      shown.findIndex(({ label }) => label === menu.start),
    );

    const leave = (): void => done(undefined);
    menu.signal?.addEventListener("abort", leave);

    function move(by: number): void {
      const size = Math.max(1, shown.length);
      if (menu.wraps !== false || shown[at + by]) at = (at + size + by) % size;
    }

    function filter(data: string): void {
      search?.handleInput(data);
      const words = search?.getValue().toLowerCase().split(/\s+/) ?? [];
      shown = menu.items.filter(({ label }) =>
        words.every((word) => label.toLowerCase().includes(word)),
      );
      if (search) at = 0;
    }

    return {
      render(width) {
        const height = Math.max(3, tui.terminal.rows - 11);
        const top = Math.max(0, Math.min(at - (height >> 1), shown.length - height));
        const rows = rowsOf(shown.slice(top, top + height), at - top, width, theme);
        const hints = [
          shown.length > height ? `${at + 1} of ${shown.length}` : "↑↓ move",
          search && "type to search",
          "Enter choose",
          `Esc ${menu.escape ?? "back"}`,
        ];
        const rule = theme.fg("border", "─".repeat(width));
        return [
          rule,
          theme.bold(theme.fg("accent", truncateToWidth(menu.title, width, "…"))),
          ...(menu.note ? wrapTextWithAnsi(menu.note, width) : []),
          ...(search?.render(width) ?? []),
          ...(rows.length > 0 ? rows : ["  No match"]),
          theme.fg("dim", truncateToWidth(hints.filter(Boolean).join(" · "), width, "…")),
          rule,
        ];
      },
      handleInput(data) {
        const size = Math.max(1, shown.length);
        if (matchesKey(data, "escape") || matchesKey(data, "ctrl+c")) leave();
        else if (matchesKey(data, "up")) move(-1);
        else if (matchesKey(data, "down")) move(1);
        else if (matchesKey(data, "pageUp")) at = Math.max(0, at - PAGE_ROWS);
        else if (matchesKey(data, "pageDown")) at = Math.min(size - 1, at + PAGE_ROWS);
        else if (!matchesKey(data, "enter")) filter(data);
        else if (shown[at]) done(shown[at]);
        tui.requestRender();
      },
      invalidate() {},
      dispose: () => menu.signal?.removeEventListener("abort", leave),
    };
  });
}

/** Undefined if the user backs out. */
export async function pick<Value>(
  ctx: ExtensionContext,
  menu: Menu<Value>,
): Promise<Item<Value> | undefined> {
  const { signal } = menu;
  if (signal?.aborted) return undefined;
  const [title, note] = [plainLine(menu.title), menu.note && plainLine(menu.note)];
  const items = menu.items.map(({ label, detail, value }) => ({
    label: plainLine(label),
    detail: detail && plainLine(detail),
    value,
  }));
  if (ctx.mode === "tui") return inTerminal(ctx, { ...menu, title, note, items });
  const options = items.map(({ label, detail }) => (detail ? `${label}: ${detail}` : label));
  const chosen = await ctx.ui.select(note ? `${title}\n${note}` : title, options, { signal });
  return chosen === undefined ? undefined : items[options.indexOf(chosen)];
}

/** Asks until it gets a whole number in the range. Undefined if the user backs out. */
export async function askNumber(
  ctx: ExtensionContext,
  question: string,
  [min, max]: readonly [number, number],
  current: number | string,
): Promise<number | undefined> {
  for (let complaint = ""; ; ) {
    const title = `${complaint}${question} (${min}–${max}, now ${current})`;
    const typed = (await ctx.ui.input(title, String(current)))?.trim();
    if (!typed) return undefined;
    if (/^\d+$/.test(typed) && Number(typed) >= min && Number(typed) <= max) return Number(typed);
    complaint = `"${plainLine(typed, 20)}" is not a whole number in range. `;
  }
}
