// The catalog as plain text, for print mode and RPC.
import { plural } from "@pi-thrift/extension-kit";
import { explainState } from "../evidence/describe.ts";
import { isUsable } from "../listing.ts";
import { describeRank } from "../ranking/ranks.ts";
import { detailLines, sourceHealth } from "./detail.ts";
import { type ModelRow, search } from "./rows.ts";
import { cellsOf, HEADINGS } from "./table.ts";

function linesOf(row: ModelRow): string[] {
  const line = `${cellsOf(row)} ${row.name}${row.rank ? `  ${describeRank(row.rank)}` : ""}`;
  if (row.state === "paid") return [`${line}  ${row.model.price}`];
  if (row.state === "free") return [line];
  return [line, `  ${explainState(row.model, row.state, row.failure)}`];
}

/** With no query, paid models are counted and not listed. One match is shown in full. */
export function plainReport(all: ModelRow[], query: string, now: number): string {
  const exact = all.filter(({ name }) => name === query);
  const found = exact.length > 0 ? exact : search(all, query);
  const rows = query ? found : found.filter(({ model }) => model.verdict !== "paid");
  const [only] = rows;
  if (query && !only) return `No model matches "${query}".`;
  const table = [`${HEADINGS} Model`, ...rows.flatMap(linesOf)];
  if (query && only && rows.length === 1) {
    return [...table.slice(0, 2), "", ...detailLines(only, now, String)].join("\n");
  }
  const usable = rows.filter(({ state }) => isUsable(state)).length;
  const hidden = found.length - rows.length;
  const paid = hidden > 0 ? ` "/free-catalog paid" lists ${plural(hidden, "paid model")}.` : "";
  const perService = new Map(all.map((row) => [row.service, row]));
  return [
    ...table,
    "",
    `${plural(usable, "free chat model")}.${paid}`,
    ...[...perService.values()].flatMap((row) => sourceHealth(row, now)),
  ].join("\n");
}
