// What a commit holds. Every step asks several times, and the answer never changes.
import { gitList, type Where } from "./git.ts";

const KEPT_COMMITS = 8;

export interface TreeEntry {
  /** "commit" is a submodule. */
  type: string;
  id: string;
  path: string;
}

const recent = new Map<string, TreeEntry[]>();

/** Its files, folders and submodules. `commit` is an id, never a name that could move. */
export async function entriesAt(where: Where, commit: string): Promise<TreeEntry[]> {
  const known = recent.get(commit);
  if (known) return known;
  const entries = (await gitList(where, ["ls-tree", "-r", "-t", "-z", commit])).map((line) => {
    const [, type = "", id = "", path = ""] = /^\d+ (\w+) (\w+)\t(.*)$/s.exec(line) ?? [];
    return { type, id, path };
  });
  recent.set(commit, entries);
  for (const old of [...recent.keys()].slice(0, -KEPT_COMMITS)) recent.delete(old);
  return entries;
}
