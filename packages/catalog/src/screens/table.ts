// The table of models. A narrow screen gives each model two lines, so that no column is lost.
import type { Theme } from "@mariozechner/pi-coding-agent";
import { tokens, yesNo } from "../evidence/describe.ts";
import { isUsable } from "../listing.ts";
import type { ModelRow } from "./rows.ts";

const MIN_NAME_COLUMNS = 24;
const MAX_NAME_COLUMNS = 60;
const MARK_COLUMNS = 2;

/** Those after the model's name. Together they take 48 of the narrowest screen's 50. */
const COLUMNS: [heading: string, width: number, cell: (row: ModelRow) => string][] = [
  ["Svc", 4, ({ service }) => service.catalog.shortName],
  ["Ctx", 4, ({ model }) => tokens(model.contextTokens)],
  ["Out", 4, ({ model }) => tokens(model.outputTokens)],
  ["Tools", 5, ({ model }) => yesNo(model.tools)],
  ["Img", 3, ({ model }) => yesNo(model.images)],
  ["Think", 5, ({ model }) => (model.modes.length > 0 ? "modes" : yesNo(model.thinks))],
  ["Train", 5, ({ model }) => (model.mayTrain ? "may" : yesNo(model.mayTrain))],
  ["State", 11, ({ state }) => state],
];

export const HEADINGS: string = COLUMNS.map(([heading, width]) => heading.padEnd(width)).join(" ");

export function cellsOf(row: ModelRow): string {
  return COLUMNS.map(([, width, cell]) => cell(row).padEnd(width)).join(" ");
}

interface Table {
  linesPerRow: number;
  heading: string;
  draw(row: ModelRow, marks: { cursor: boolean; current: boolean }): string[];
}

/** Ids are ASCII. The maker's name goes first, since models differ by what follows it. */
function squeeze(id: string, width: number): string {
  const short = id.length <= width ? id : id.replace(/^[^/]{2,}\//, "…/");
  return short.length <= width ? short.padEnd(width) : `${short.slice(0, width - 1)}…`;
}

export function tableFor(width: number, theme: Pick<Theme, "fg">): Table {
  const spare = width - MARK_COLUMNS - HEADINGS.length - 1;
  const wide = spare >= MIN_NAME_COLUMNS;
  const nameWidth = wide ? Math.min(spare, MAX_NAME_COLUMNS) : Math.max(1, width - MARK_COLUMNS);
  return {
    linesPerRow: wide ? 1 : 2,
    heading: theme.fg("muted", `  ${wide ? `${"Model".padEnd(nameWidth)} ` : ""}${HEADINGS}`),
    draw(row, { cursor, current }) {
      const colour = cursor ? "accent" : isUsable(row.state) ? "text" : "dim";
      const place = row.rank ? `${String(row.rank.place).padStart(2)} ` : "";
      const id = squeeze(row.model.id, Math.max(1, nameWidth - place.length));
      const name = `${cursor ? "→" : current ? "●" : " "} ${place}${id}`;
      if (wide) return [theme.fg(colour, `${name} ${cellsOf(row)}`)];
      return [theme.fg(colour, name), theme.fg(cursor ? "accent" : "dim", `  ${cellsOf(row)}`)];
    },
  };
}
