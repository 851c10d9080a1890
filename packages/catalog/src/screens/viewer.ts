// The terminal screen of /free-catalog: a table to search, and a detail view.
import type { Theme } from "@mariozechner/pi-coding-agent";
import {
  type Component,
  type Focusable,
  Input,
  matchesKey,
  truncateToWidth,
  wrapTextWithAnsi,
} from "@mariozechner/pi-tui";
import { createPager, type Pager } from "@pi-thrift/extension-kit/pager";
import { isUsable } from "../listing.ts";
import { describeRank } from "../ranking/ranks.ts";
import { detailLines } from "./detail.ts";
import { type ModelRow, search } from "./rows.ts";
import { tableFor } from "./table.ts";

/** The frame around the rows, and Pi's own lines around the frame. */
const OTHER_LINES = 14;

export interface ViewerOptions {
  rows: ModelRow[];
  query: string;
  /** The name of Pi's selected model. */
  current: string | undefined;
  theme: Pick<Theme, "fg" | "bold">;
  height(): number;
  /** Given the model to select, or nothing. */
  done(picked: ModelRow | undefined): void;
}

export function createViewer(options: ViewerOptions): Component & Focusable {
  const { rows, current, theme, done } = options;
  const input = new Input();
  // As a paste, which unlike `setValue` leaves the cursor at the end.
  input.handleInput(`\x1b[200~${options.query}\x1b[201~`);
  let found = search(rows, input.getValue());
  let cursor = 0;
  let top = 0;
  let page = 1;
  let detail: Pager | undefined;

  const room = (): number => Math.max(4, options.height() - OTHER_LINES);
  const title = (text: string): string => theme.bold(theme.fg("accent", text));

  function listLines(width: number): string[] {
    const table = tableFor(width, theme);
    page = Math.floor(room() / table.linesPerRow);
    top = Math.max(0, Math.min(top, cursor, found.length - page), cursor - page + 1);
    const body = found
      .slice(top, top + page)
      .flatMap((row, at) =>
        table.draw(row, { cursor: top + at === cursor, current: row.name === current }),
      );
    const usable = found.reduce((count, { state }) => count + Number(isUsable(state)), 0);
    const place = found.length > 0 ? ` · ${cursor + 1} of ${found.length}` : "";
    const row = found[cursor];
    return [
      title("Free catalog") + theme.fg("dim", ` · ${usable} usable${place}`),
      ...input.render(width),
      table.heading,
      ...body,
      theme.fg("muted", row ? `${row.name} · ${row.model.price}` : "No model matches."),
      theme.fg("muted", row?.rank ? describeRank(row.rank) : ""),
      theme.fg(
        "dim",
        `${width < 66 ? "" : "Type to search · "}↑↓ · Tab details · Enter select · Esc close`,
      ),
    ];
  }

  function detailView(pager: Pager, row: ModelRow, width: number): string[] {
    const action = isUsable(row.state) ? "Enter select" : "Cannot be selected";
    return [
      ...wrapTextWithAnsi(title(row.name), width),
      ...pager.render(width, room() + 4),
      theme.fg("dim", `${action} · Esc back`),
    ];
  }

  function moveOrType(data: string): void {
    const moves = [
      ["up", -1],
      ["down", 1],
      ["pageUp", -page],
      ["pageDown", page],
    ] as const;
    const move = moves.find(([key]) => matchesKey(data, key));
    if (move) {
      cursor = Math.max(0, Math.min(cursor + move[1], found.length - 1));
      return;
    }
    const before = input.getValue();
    input.handleInput(data);
    if (input.getValue() === before) return;
    found = search(rows, input.getValue());
    cursor = 0;
  }

  return {
    get focused() {
      return input.focused;
    },
    set focused(value) {
      input.focused = value;
    },
    render(width) {
      const row = found[cursor];
      const lines = detail && row ? detailView(detail, row, width) : listLines(width);
      const rule = theme.fg("border", "─".repeat(width));
      return [rule, ...lines.map((line) => truncateToWidth(line, width, "…")), rule];
    },
    handleInput(data) {
      const row = found[cursor];
      const is = (key: Parameters<typeof matchesKey>[1]): boolean => matchesKey(data, key);
      if (detail && (is("escape") || is("tab"))) detail = undefined;
      else if (is("escape") || is("ctrl+c")) done(undefined);
      else if (is("enter") && row && isUsable(row.state)) done(row);
      // Enter on a model that cannot be used shows why.
      else if (!detail && row && (is("enter") || is("tab"))) {
        detail = createPager(() => detailLines(row, Date.now(), (text) => theme.bold(text)), theme);
      } else if (detail) detail.handleInput(data);
      else moveOrType(data);
    },
    invalidate: () => detail?.invalidate(),
  };
}
