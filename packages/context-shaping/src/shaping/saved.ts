// Roughly what a cut took out, for /shaping.
import { roughPartTokens } from "../counting/sizer.ts";
import type { Turn } from "../history/history.ts";
import type { Part } from "../history/part.ts";
import { isOutput, SUPERSEDED } from "./shorten.ts";

export type Saved = Partial<
  Record<"fold" | "reads" | "output" | "prose" | "turns" | "clipped" | "user", number>
>;

interface Kept {
  from: number;
  foldedTurns: number;
  newestFrom: number;
  forms: ReadonlyMap<Part, Part>;
  said: ReadonlyMap<Turn, Part>;
}

function kindOfSaving({ index }: Turn, part: Part, kept: Kept): keyof Saved {
  if (part.kind === "user") return "user";
  if (index >= kept.newestFrom) return "clipped";
  if (index < kept.from) return index < kept.foldedTurns ? "fold" : "turns";
  if (!isOutput(part)) return "prose";
  return kept.forms.get(part)?.text === SUPERSEDED ? "reads" : "output";
}

export function savedBy(turns: Turn[], kept: Kept): Saved {
  const saved: Saved = {};
  for (const turn of turns) {
    for (const part of turn.parts) {
      const form = kept.forms.get(part) ?? (part === turn.lead ? kept.said.get(turn) : undefined);
      const tokens = roughPartTokens(part) - (form ? roughPartTokens(form) : 0);
      if (tokens <= 0 || part.kind === "summary") continue;
      const kind = kindOfSaving(turn, part, kept);
      saved[kind] = (saved[kind] ?? 0) + tokens;
    }
  }
  return saved;
}
