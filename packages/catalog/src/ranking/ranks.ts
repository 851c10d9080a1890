// Each usable model's place among all the services, and the reason for it.
import type { RankedModel } from "@pi-thrift/core";
import type { CatalogEntry } from "../listing.ts";
import { type Scores, strongestFirst } from "./scores.ts";

export interface Rank {
  /** From 1. */
  place: number;
  reason: string;
}

/** By model name. The pool knows how models have done for this user, so its ranking comes first. */
export function ranksOf(
  entries: CatalogEntry[],
  scores: Scores | undefined,
  fromPool: RankedModel[] = [],
): Map<string, Rank> {
  const own = strongestFirst(entries, scores).map(({ name, model, score }) => {
    const scored =
      score === undefined ? "no published score" : `score ${score} (${scores?.source})`;
    return { name, reason: model.tools ? scored : "no tools, so it cannot read or edit files" };
  });
  const names = new Set(own.map(({ name }) => name));
  const ranks = new Map<string, Rank>();
  for (const { name, reason } of [...fromPool, ...own]) {
    if (names.delete(name)) ranks.set(name, { place: ranks.size + 1, reason });
  }
  return ranks;
}

export function describeRank({ place, reason }: Rank): string {
  return `#${place}: ${reason}`;
}
