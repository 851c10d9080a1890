// Scrolling text for the terminal screens. Import it on first use, not at startup.
import type { ExtensionContext, Theme } from "@mariozechner/pi-coding-agent";
import { matchesKey, truncateToWidth, wrapTextWithAnsi } from "@mariozechner/pi-tui";

export interface Pager {
  /** At most `height` rows; when the text is longer, the last says where the reader is. */
  render(width: number, height: number): string[];
  /** Whether the key was one that scrolls. */
  handleInput(data: string): boolean;
  invalidate(): void;
}

/**
 * `lines` may be styled, so outside text in them must have been through `plainText`. `start` is the
 * index of the line to open at. In Pi's full-screen mode, PgUp and PgDn reach only a component that
 * sets `capturesViewportInput`.
 */
export function createPager(
  lines: (width: number) => string[],
  theme: Pick<Theme, "fg">,
  start = 0,
): Pager {
  let wrapped: { width: number; rows: string[] } | undefined;
  let top = 0;
  let opened = false;
  let page = 1;
  return {
    render(width, height) {
      if (wrapped?.width !== width) {
        const byLine = lines(width).map((line) => wrapIndented(line, width));
        if (!opened) top = byLine.slice(0, start).flat().length;
        opened = true;
        wrapped = { width, rows: byLine.flat() };
      }
      const { rows } = wrapped;
      if (rows.length <= height) return rows;
      page = Math.max(1, height - 1);
      top = Math.max(0, Math.min(top, rows.length - page));
      const place = `↑↓ PgUp PgDn · ${top + 1}–${top + page} of ${rows.length}`;
      return [...rows.slice(top, top + page), theme.fg("dim", truncateToWidth(place, width))];
    },
    handleInput(data) {
      const all = wrapped?.rows.length ?? 0;
      const moves = [
        ["up", -1],
        ["down", 1],
        ["pageUp", -page],
        ["pageDown", page],
        ["home", -all],
        ["end", all],
      ] as const;
      const move = moves.find(([key]) => matchesKey(data, key));
      if (move) top = Math.max(0, Math.min(top + move[1], all - page));
      return move !== undefined;
    },
    invalidate() {
      wrapped = undefined;
    },
  };
}

function wrapIndented(line: string, width: number): string[] {
  const indent = " ".repeat(Math.min(line.search(/[^ ]|$/), width >> 1));
  const text = line.slice(indent.length).replaceAll("\t", "  ");
  return wrapTextWithAnsi(text, width - indent.length).map((row) => indent + row);
}

export interface Page {
  title: string;
  lines(width: number, theme: Theme): string[];
  /** What Enter does, such as "save". Without it, Enter closes like Escape. */
  enter?: string;
}

/** Shows a page in place of the editor, in the terminal UI only. True if the user pressed Enter. */
export function showPage(ctx: ExtensionContext, page: Page): Promise<boolean> {
  return ctx.ui.custom<boolean>((tui, theme, _keys, done) => {
    const pager = createPager((width) => page.lines(width, theme), theme);
    const hint = page.enter ? `Enter ${page.enter} · Esc back` : "Esc close";
    return {
      capturesViewportInput: true,
      render: (width) => [
        theme.fg("border", "─".repeat(width)),
        theme.bold(theme.fg("accent", truncateToWidth(page.title, width))),
        ...pager.render(width, Math.max(4, tui.terminal.rows - 9)),
        theme.fg("dim", truncateToWidth(hint, width)),
        theme.fg("border", "─".repeat(width)),
      ],
      handleInput(data) {
        if (matchesKey(data, "enter")) done(true);
        else if (matchesKey(data, "escape") || matchesKey(data, "ctrl+c")) done(false);
        else if (pager.handleInput(data)) tui.requestRender();
      },
      invalidate: pager.invalidate,
    };
  });
}
