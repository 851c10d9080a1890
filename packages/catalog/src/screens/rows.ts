// Every listed model as a row to show, and the search over them.

import type { ServiceRecord } from "../evidence/service-record.ts";
import {
  bestFirst,
  type CatalogEntry,
  isUsable,
  type ModelState,
  type RecentFailure,
  stateOf,
} from "../listing.ts";
import type { Rank } from "../ranking/ranks.ts";
import type { CatalogService } from "../services.ts";

export interface ModelRow extends CatalogEntry {
  record: ServiceRecord;
  state: ModelState;
  failure: RecentFailure | undefined;
  /** For a usable model. */
  rank: Rank | undefined;
  /** Searched anywhere within. */
  text: string;
  /** Searched from the start of each, so that "tools" does not find "no-tools". */
  tags: string;
}

function tagsOf({ service, model }: CatalogEntry, state: ModelState): string {
  const thinks = model.thinks || model.modes.length > 0;
  const unknown = model.contextTokens === undefined || model.outputTokens === undefined;
  const tags = [
    service.name,
    service.id,
    service.local ? "local" : "",
    state,
    model.kind,
    model.tools ? "tools" : "no-tools",
    model.images ? "images vision" : "no-images",
    thinks ? "thinking reasoning" : "no-thinking",
    model.mayTrain === false ? "no-training" : "trains training",
    unknown ? "unknown" : "",
    ...model.modes.map(({ name }) => name),
  ];
  return ` ${tags.join(" ")}`.toLowerCase();
}

function group({ state, model }: ModelRow): number {
  if (isUsable(state)) return model.tools ? 0 : 1;
  return model.verdict === "paid" ? 3 : 2;
}

/** The usable models by rank, then the others that are not simply paid, then the paid. */
export function rowsOf(
  services: CatalogService[],
  records: ReadonlyMap<string, ServiceRecord>,
  failures: ReadonlyMap<string, RecentFailure>,
  now: number,
  ranks?: ReadonlyMap<string, Rank>,
): ModelRow[] {
  const rows = services.flatMap((service) => {
    const record = records.get(service.provider);
    if (!record) return [];
    return record.models.toSorted(bestFirst).map((model): ModelRow => {
      const name = `${service.provider}/${model.id}`;
      const failure = failures.get(name);
      const state = stateOf(model, now, failure);
      const text = `${model.id} ${model.name} ${model.price}`.toLowerCase();
      const tags = tagsOf({ name, service, model }, state);
      return { name, service, record, model, state, failure, rank: ranks?.get(name), text, tags };
    });
  });
  const place = ({ rank }: ModelRow): number => rank?.place ?? rows.length + 1;
  return rows.sort((a, b) => place(a) - place(b) || group(a) - group(b));
}

/** The rows that match every word of the query. */
export function search(rows: ModelRow[], query: string): ModelRow[] {
  const tests = [...new Set(query.toLowerCase().match(/\S+/g))].map((word) => {
    const tag = ` ${word}`;
    // Every provider's name starts with "free", which alone should find the state.
    const isName = word.startsWith("free-");
    return (row: ModelRow): boolean =>
      row.text.includes(word) ||
      row.tags.includes(tag) ||
      (isName && row.name.toLowerCase().startsWith(word));
  });
  return rows.filter((row) => tests.every((test) => test(row)));
}
