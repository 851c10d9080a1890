// Cuts a diff into parts that each fit the judge's budget. Nothing but lock files is left out.

import { cautiousBytes, cautiousTokens } from "@pi-thrift/quota/size/estimate";
import { splitBytes } from "../clip.ts";
import type { FileDiff } from "../repo/diff.ts";

const LOCK_FILE =
  /(^|\/)(package-lock\.json|pnpm-lock\.yaml|go\.sum|(yarn|bun|Cargo|poetry|uv|Gemfile|composer)\.lock)$/;

function piecesOf({ path, patch, added, removed }: FileDiff, tokens: number): string[] {
  if (LOCK_FILE.test(path))
    return [`${path}: a lock file, +${added.length} -${removed.length} lines`];
  const heading = `(${path.slice(-200)}, continued)\n`;
  const pieces = splitBytes(patch, cautiousBytes(tokens - cautiousTokens(heading) - 1));
  return pieces.map((piece, at) => (at === 0 ? piece : heading + piece));
}

export function splitDiff(files: FileDiff[], tokens: number): string[] {
  const parts: string[][] = [];
  let room = 0;
  for (const piece of files.flatMap((file) => piecesOf(file, tokens))) {
    const size = cautiousTokens(piece) + 1;
    if (size > room) {
      parts.push([]);
      room = tokens;
    }
    parts.at(-1)?.push(piece);
    room -= size;
  }
  return parts.length > 0 ? parts.map((part) => part.join("\n")) : ["(No file was changed.)"];
}
