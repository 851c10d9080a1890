// The size of the work, and what in it could turn a gate green by itself. No model is asked.
import { posix } from "node:path";
import * as v from "valibot";
import type { Changes } from "../engine/events.ts";
import { diffBetween, fileAt } from "../repo/diff.ts";
import { measure, wordsOfGates } from "./tampering.ts";
import type { Commits } from "./work.ts";

const Manifest = v.pipe(
  v.string(),
  v.trim(),
  v.parseJson(),
  v.object({ scripts: v.record(v.string(), v.string()) }),
);

/**
 * `checked` are the commits between the two that the gates ran on, oldest first. A test that was
 * added before one of them and taken out after it is not in the whole diff.
 */
export async function measureChanges(
  { repo, folder, from, to }: Commits,
  gates: string[],
  checked: string[] = [],
): Promise<Changes> {
  const [files, text] = await Promise.all([
    diffBetween(repo, from, to),
    fileAt(repo, from, `${folder}package.json`),
  ]);
  const later = [];
  for (const [at, head] of checked.entries()) {
    if (head !== from) later.push(...(await diffBetween(repo, head, checked[at + 1] ?? to)));
  }
  const manifest = v.safeParse(Manifest, text);
  const words = wordsOfGates(gates, manifest.success ? manifest.output.scripts : {});
  return measure(files, new Set([...words].map((word) => posix.join(folder, word))), later);
}
