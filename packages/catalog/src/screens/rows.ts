// Every listed model as a row to show, and the search over them.
import type { Dossier } from "../evidence/dossier.ts";
import { byMerit, isUsable, type Listing, type State, stateOf, type Trouble } from "../listing.ts";
import type { Service } from "../services/index.ts";

export interface Row {
  /** "provider/id". */
  name: string;
  service: Service;
  dossier: Dossier;
  model: Listing;
  state: State;
  trouble: Trouble | undefined;
  /** Searched anywhere within. */
  text: string;
  /** Searched from the start of each, so that "tools" does not find "no-tools". */
  tags: string;
}

function tagsOf(service: Service, model: Listing, state: State): string {
  const thinks = model.thinks || model.modes.length > 0;
  const unknown = model.contextTokens === undefined || model.outputTokens === undefined;
  const tags = [
    service.name,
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

function group({ state, model }: Row): number {
  if (isUsable(state)) return model.tools ? 0 : 1;
  return model.verdict === "paid" ? 3 : 2;
}

/** The usable models, then the others that are not simply paid, then the paid. */
export function rowsOf(
  services: Service[],
  dossiers: Map<string, Dossier>,
  troubles: Map<string, Trouble>,
  now: number,
): Row[] {
  const rows = services.flatMap((service) => {
    const dossier = dossiers.get(service.provider);
    if (!dossier) return [];
    return dossier.models.toSorted(byMerit).map((model): Row => {
      const name = `${service.provider}/${model.id}`;
      const trouble = troubles.get(name);
      const state = stateOf(model, now, trouble);
      const text = `${model.id} ${model.name} ${model.price}`.toLowerCase();
      return {
        name,
        service,
        dossier,
        model,
        state,
        trouble,
        text,
        tags: tagsOf(service, model, state),
      };
    });
  });
  return rows.sort((a, b) => group(a) - group(b));
}

/** The rows that match every word of the query. */
export function search(rows: Row[], query: string): Row[] {
  const tests = [...new Set(query.toLowerCase().match(/\S+/g))].map((word) => {
    const tag = ` ${word}`;
    // Every provider's name starts with "free", which alone should find the state.
    const isName = word.startsWith("free-");
    return (row: Row): boolean =>
      row.text.includes(word) ||
      row.tags.includes(tag) ||
      (isName && row.name.toLowerCase().startsWith(word));
  });
  return rows.filter((row) => tests.every((test) => test(row)));
}
