// A list to choose from: a scrolling, searchable one in the terminal, and a dialog over RPC.
import {
  DynamicBorder,
  type ExtensionContext,
  getSelectListTheme,
} from "@mariozechner/pi-coding-agent";
import {
  fuzzyFilter,
  Input,
  SelectList,
  truncateToWidth,
  wrapTextWithAnsi,
} from "@mariozechner/pi-tui";
import { plainLine } from "./text.ts";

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
  /** False stops Up at the first item. */
  wraps?: boolean;
  /** Closes the menu, as Escape does. */
  signal?: AbortSignal;
}

function inTerminal<Value>(
  ctx: ExtensionContext,
  menu: Menu<Value>,
): Promise<Item<Value> | undefined> {
  return ctx.ui.custom(({ terminal }, theme, keys, done) => {
    const rows = menu.items.map(({ label, detail }, at) => ({
      value: `${at}`,
      label,
      description: detail,
    }));
    const search = rows.length > SEARCH_ABOVE ? new Input() : undefined;
    const hint = `↑↓ move${search ? " · type to search" : ""} · Enter choose · Esc ${menu.escape ?? "back"}`;
    const border = new DynamicBorder((line) => theme.fg("border", line));
    const leave = (): void => done(undefined);
    menu.signal?.addEventListener("abort", leave);

    // The list's own filter matches only the start of a name, which is the provider.
    function listOf(query: string): SelectList {
      const found = fuzzyFilter(rows, query, ({ label }) => label);
      const colors = { ...getSelectListTheme(), noMatch: () => "  No match" };
      const list = new SelectList(found, Math.max(3, terminal.rows - 12), colors, {
        minPrimaryColumnWidth: 1,
        maxPrimaryColumnWidth: Math.floor(terminal.columns * 0.6),
        truncatePrimary: ({ text, maxWidth }) => truncateToWidth(text, maxWidth, "…"),
      });
      list.onSelect = ({ value }) => done(menu.items[Number(value)]);
      list.onCancel = leave;
      return list;
    }
    let list = listOf("");
    list.setSelectedIndex(rows.findIndex(({ label }) => label === menu.start));

    return {
      capturesViewportInput: true,
      render: (width) => [
        ...border.render(width),
        theme.bold(theme.fg("accent", truncateToWidth(menu.title, width, "…"))),
        ...(menu.note ? wrapTextWithAnsi(menu.note, width) : []),
        ...(search?.render(width) ?? []),
        ...list.render(width),
        theme.fg("dim", truncateToWidth(hint, width, "…")),
        ...border.render(width),
      ],
      handleInput(data) {
        const atTop = list.getSelectedItem() === rows[0];
        if (menu.wraps === false && atTop && keys.matches(data, "tui.select.up")) return;
        const query = search?.getValue();
        search?.handleInput(data);
        if (search && search.getValue() !== query) list = listOf(search.getValue());
        else list.handleInput(data);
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
