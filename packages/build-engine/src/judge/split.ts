// Cuts a diff into parts that each fit the judge's budget. Nothing but lock files is left out.
import { cautiousBytes, cautiousTokens } from "@pi-thrift/quota/size/estimate";
import { splitBytes } from "../clip.ts";
import type { FileDiff } from "../repo/diff.ts";
import { JudgeFailed } from "./client.ts";
import { type Excerpts, excerptsOf } from "./excerpts.ts";

export const MAX_PARTS = 12;
/** A file up to this size is shown whole, if that takes no further request. */
const SMALL_FILE_TOKENS = 2_000;
const LOCK_FILE =
  /(^|\/)(package-lock\.json|pnpm-lock\.yaml|go\.sum|(yarn|bun|Cargo|poetry|uv|Gemfile|composer)\.lock)$/;

/** A file stays in one piece if it can, and so does each of its hunks. */
function piecesOf(header: string, hunks: string[], tokens: number): string[] {
  const together = [header, ...hunks].join("\n");
  if (cautiousTokens(together) < tokens) return [together];
  const heading = `${header.slice(0, 300)}\n`;
  const bytes = cautiousBytes(tokens - cautiousTokens(heading) - 2);
  return hunks.flatMap((hunk) =>
    // A piece that starts inside a line must not pass for the question's own words.
    splitBytes(hunk, bytes).map((piece) => heading + piece.replace(/^(?=#)/, " ")),
  );
}

function pack(pieces: string[], tokens: number): string[] {
  const parts: string[][] = [];
  let room = 0;
  for (const piece of pieces) {
    const size = cautiousTokens(piece) + 1;
    if (size > room) {
      parts.push([]);
      room = tokens;
    }
    parts.at(-1)?.push(piece);
    room -= size;
  }
  return parts.map((part) => part.join("\n"));
}

function tooLarge(): JudgeFailed {
  return new JudgeFailed(
    `The change is too large to judge: it needs over ${MAX_PARTS} requests at this judge's budget. Build less at once, or name a larger model as the judge.`,
  );
}

/** Each patch must have the whole file as context. Throws if there would be over `MAX_PARTS`. */
export async function splitDiff(
  files: FileDiff[],
  tokens: number,
  mask: (text: string) => Promise<string>,
): Promise<string[]> {
  const excerpts: Excerpts[] = [];
  let changedTokens = 0;
  for (const file of files) {
    const { path, patch, added, removed } = file;
    const isLock = LOCK_FILE.test(path);
    changedTokens += cautiousTokens(isLock ? path : [path, ...added, ...removed].join("\n"));
    if (changedTokens > MAX_PARTS * tokens) throw tooLarge();
    const shown = isLock
      ? `${path}: a lock file, +${added.length} -${removed.length} lines`
      : patch;
    excerpts.push(await excerptsOf({ ...file, patch: await mask(shown) }, tokens * 0.8));
  }
  const partsOf = (view: (file: Excerpts) => string[]): string[] =>
    pack(
      excerpts.flatMap((file) => piecesOf(file.header, view(file), tokens)),
      tokens,
    );
  const isSmall = ({ whole }: Excerpts): boolean =>
    cautiousTokens(whole.join()) <= Math.min(SMALL_FILE_TOKENS, tokens / 2);
  const functions = partsOf((file) => file.functions);
  const wide = partsOf((file) => (isSmall(file) ? file.whole : file.functions));
  const best = wide.length <= functions.length ? wide : functions;
  const parts = best.length <= MAX_PARTS ? best : partsOf((file) => file.changes);
  if (parts.length > MAX_PARTS) throw tooLarge();
  return parts.length > 0 ? parts : ["(No file was changed.)"];
}
