// The table's columns after the model's name. Together they take 48 of the narrowest screen's 50.
import { tokens, yesNo } from "../evidence/describe.ts";
import type { ModelRow } from "./rows.ts";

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
