// Dependencies that a step has installed, kept so that later steps and the last gates have them too.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { dependenciesIn } from "../repo/dependencies.ts";
import { fileAt } from "../repo/diff.ts";
import type { Repo } from "../repo/git.ts";
import { entriesAt } from "../repo/tree.ts";
import type { Checkout } from "./checkout.ts";
import { type Copy, copyEntry } from "./copy.ts";
import { type Entry, ignoredEntries } from "./ignored.ts";
import { buildFolder, remove } from "./location.ts";
import { relocator } from "./relocate.ts";

/** By blob, since a workspace has many manifests and a step changes few. */
const hashes = new Map<string, string>();

function hash(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

/** The same for two commits that need the same dependencies. */
export async function dependenciesKey(repo: Repo, commit: string): Promise<string> {
  const parts: string[] = [];
  for (const { id, path } of await entriesAt(repo, commit)) {
    const entry = `${id} ${path}`;
    const read = dependenciesIn(path);
    if (!read) continue;
    const known = hashes.get(entry) ?? hash(read((await fileAt(repo, commit, path)) ?? ""));
    hashes.set(entry, known);
    if (known !== hash("")) parts.push(path, known);
  }
  return hash(parts.join("\0"));
}

/** Only for a commit that changes what is depended on: an edit inside node_modules goes no further. */
export async function keepInstalled(checkout: Checkout, commit: string): Promise<void> {
  const { repo, buildId, root, base } = checkout;
  const key = await dependenciesKey(repo, commit);
  if (key === (await dependenciesKey(repo, base))) return;
  const folder = join(buildFolder(repo, buildId), key);
  const draft = `${folder}.${commit}`;
  const to = join(folder, "files");
  const paths = (await ignoredEntries(repo, checkout))
    .filter(({ kind }) => kind === "dependencies")
    .map(({ path }) => path);
  if (paths.length === 0) return;
  await mkdir(draft, { recursive: true });
  for (const path of paths)
    await copyEntry(
      { from: root, to: join(draft, "files"), relocate: relocator([root], to) },
      path,
    );
  await writeFile(join(draft, "paths"), paths.join("\0"));
  await remove(folder);
  await rename(draft, folder);
}

export interface Installed extends Pick<Copy, "from"> {
  entries: Entry[];
}

export async function installedFor(
  repo: Repo,
  buildId: string,
  key: string,
): Promise<Installed | undefined> {
  const folder = join(buildFolder(repo, buildId), key);
  if (!existsSync(folder)) return undefined;
  const paths = (await readFile(join(folder, "paths"), "utf8")).split("\0");
  return {
    from: join(folder, "files"),
    entries: paths.map((path) => ({ path, kind: "dependencies" })),
  };
}
