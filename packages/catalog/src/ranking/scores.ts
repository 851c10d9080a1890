// Published scores, matched to models by name. Each service spells a model's name its own way.
import * as v from "valibot";

/** One field of one download. Scores from different ones cannot be compared. */
export const Scores = v.object({ source: v.string(), byName: v.record(v.string(), v.number()) });
export type Scores = v.InferOutput<typeof Scores>;

/** What tells apart two offers of one model, or two files of it. */
const SUFFIX = /-(free|batch|latest|it|instruct|preview|gguf|bf16|fp8|fp16|i?q\d[\w.-]*)$/;
const SIZE = /-\d+[bt](-a\d+b)?$/;

function plainName(id: string): string {
  let name = id
    .slice(id.lastIndexOf("/") + 1)
    .toLowerCase()
    .replace(/\.gguf$/, "")
    .replace(/(?<=\d)_(?=\d)/g, ".")
    .replace(/[_:]/g, "-")
    .replace(/^(meta|nvidia)-/, "");
  while (SUFFIX.test(name)) name = name.replace(SUFFIX, "");
  return name.replace(/^([a-z]+)-(?=\d)/, "$1");
}

/** A name that rows with different scores share has none. */
function agreed(named: [name: string, score: number][]): [string, number][] {
  return [...Map.groupBy(named, ([name]) => name).values()].flatMap((group) =>
    new Set(group.map(([, score]) => score)).size === 1 ? group.slice(0, 1) : [],
  );
}

/** Undefined if no row has a score. */
export function scoresFrom(
  source: string,
  rows: { id: string; alias?: string; score: number | undefined }[],
): Scores | undefined {
  const by = (field: "id" | "alias"): [string, number][] =>
    agreed(
      rows.flatMap(({ [field]: name, score }): [string, number][] =>
        name && score !== undefined ? [[plainName(name), score]] : [],
      ),
    );
  const entries = [...by("alias"), ...by("id")];
  return entries.length > 0 ? { source, byName: Object.fromEntries(entries) } : undefined;
}

/** A name with a size matches one that has none, as a model that comes in one size may leave it out. */
export function scoreOf(scores: Scores | undefined, id: string): number | undefined {
  if (!scores) return undefined;
  const name = plainName(id);
  const found = [name, name.replace(SIZE, "")].find((each) => Object.hasOwn(scores.byName, each));
  return found === undefined ? undefined : scores.byName[found];
}

/** The download that covers the most models. */
export function widest(all: Iterable<Scores | undefined>): Scores | undefined {
  const size = (scores: Scores | undefined): number => Object.keys(scores?.byName ?? {}).length;
  return [...all].filter(Boolean).sort((a, b) => size(b) - size(a))[0];
}

/** With tools first, then by score. The sort is stable, so the unscored keep the services' order. */
export function strongestFirst<Entry extends { model: { id: string; tools: boolean } }>(
  entries: Entry[],
  scores: Scores | undefined,
): (Entry & { score: number | undefined })[] {
  return entries
    .map((entry) => ({ ...entry, score: scoreOf(scores, entry.model.id) }))
    .sort(
      (a, b) => Number(b.model.tools) - Number(a.model.tools) || (b.score ?? -1) - (a.score ?? -1),
    );
}
