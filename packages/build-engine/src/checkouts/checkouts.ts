// A build's checkouts: made when they are needed, reused between steps, and removed at the end.
import { existsSync, mkdirSync, mkdtempSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UserError } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import { runCommand, type Shell } from "../repo/gates.ts";
import { askGit, findRepo, type Repo } from "../repo/git.ts";
import { entriesAt } from "../repo/tree.ts";
import { branchOf, type Checkout } from "./checkout.ts";
import { prepareClone, resetClone } from "./clone.ts";
import type { Clone } from "./config.ts";
import { editableFolders, environmentOf } from "./environment.ts";
import { COPY_LIMIT, copyMissing, type Entry, ignoredEntries } from "./ignored.ts";
import { dependenciesKey, installedFor } from "./installed.ts";
import { projectName, remove, runFolderPrefix } from "./location.ts";
import { namesOfRoot, relocator } from "./relocate.ts";

export type { Checkout } from "./checkout.ts";
export { forgetBuild, sweepCheckouts } from "./location.ts";

export interface CheckoutOptions {
  repo: Repo;
  buildId: string;
  shell: Shell;
  /** Approved commands, run in each new checkout and again when a commit changes the dependencies. */
  setup: string[];
  /** For each of them. */
  timeoutMs?: number;
  onNote?(text: string): void;
}

export interface Checkouts {
  /** One at the commit, with copies of the user's ignored files. */
  take(commit: string, signal?: AbortSignal): Promise<Checkout>;
  /** A new one with the commit, dependencies and .env files, and nothing else. */
  takeClean(commit: string, signal?: AbortSignal): Promise<Checkout>;
  release(checkout: Checkout): void;
  close(): Promise<void>;
}

interface Filling {
  checkout: Checkout;
  isClean: boolean;
  signal: AbortSignal;
  note(text: string): void;
}

/** Fills a clone of `source`, and then those of the submodules that the user has. Gives what was copied. */
async function fill(
  source: Repo,
  clone: Clone,
  commit: string,
  entries: Entry[],
  filling: Filling,
): Promise<string[]> {
  const { checkout, isClean, signal, note } = filling;
  const wanted = entries.filter(({ kind }) => !isClean || kind !== "other");
  const paths = wanted.map(({ path }) => path);
  await prepareClone(source, clone);
  // Copied first, so that to make and its like the commit's sources are newer than anything built from the user's.
  const tooLarge = await copyMissing(
    { from: source.root, to: clone.root, relocate: clone.relocate, signal },
    wanted,
  );
  for (const path of tooLarge) {
    const limit = `${COPY_LIMIT.bytes / 2 ** 30} GiB or ${COPY_LIMIT.files.toLocaleString("en")} files`;
    note(
      `${plainLine(path)} was not copied: a checkout takes at most ${limit}. If a gate needs it, make it with "setup".`,
    );
  }
  await resetClone(clone, branchOf(checkout), commit, paths);
  for (const submodule of (await entriesAt(source, commit)).filter(
    ({ type }) => type === "commit",
  )) {
    if (!existsSync(join(source.root, submodule.path, ".git"))) continue;
    const inner = await findRepo(join(source.root, submodule.path), source.env);
    if ((await askGit(inner, ["cat-file", "-e", submodule.id])) === undefined) {
      note(
        `The submodule ${plainLine(submodule.path)} lacks its commit. Run git submodule update.`,
      );
      continue;
    }
    await fill(
      inner,
      { ...clone, root: join(clone.root, submodule.path) },
      submodule.id,
      await ignoredEntries(inner),
      filling,
    );
  }
  return paths;
}

export function openCheckouts({
  repo,
  buildId,
  shell,
  setup,
  timeoutMs,
  onNote,
}: CheckoutOptions): Checkouts {
  const closing = new AbortController();
  const free: Checkout[] = [];
  /** The dependencies that each reusable checkout was given. */
  const keys = new Map<Checkout, string>();
  const pending = new Set<Promise<unknown>>();
  const notes = new Set<string>();
  let folder: string | undefined;
  let editable: Promise<string[]> | undefined;
  let count = 0;

  function note(text: string): void {
    if (!notes.has(text)) onNote?.(text);
    notes.add(text);
  }

  function track<Result>(work: Promise<Result>): Promise<Result> {
    const done = work.catch(() => {}).finally(() => pending.delete(done));
    pending.add(done);
    return work;
  }

  async function create(base: string): Promise<Checkout> {
    folder ??= mkdtempSync(runFolderPrefix(repo));
    editable ??= editableFolders(repo, shell);
    const root = join(folder, String(++count), projectName(repo));
    const relocate = relocator(namesOfRoot(repo), root);
    const env = environmentOf(repo, root, relocate, await editable);
    return {
      root,
      cwd: resolve(root, repo.folder),
      env,
      base,
      repo,
      buildId,
      copied: [],
      relocate,
    };
  }

  async function runSetup(checkout: Checkout, signal: AbortSignal): Promise<void> {
    for (const command of setup) {
      const { status, output } = await runCommand(command, checkout, shell, { signal, timeoutMs });
      if (status === "green") continue;
      const how = status === "hung" ? "took too long" : "failed";
      throw new UserError(
        `The setup command "${plainLine(command, 200)}" ${how}. Correct it, or "setup" in the settings.\n${output}`,
      );
    }
  }

  async function take(commit: string, isClean: boolean, given?: AbortSignal): Promise<Checkout> {
    const signal = AbortSignal.any([closing.signal, ...(given ? [given] : [])]);
    signal.throwIfAborted();
    const key = await dependenciesKey(repo, commit);
    const reusable = isClean ? -1 : free.findIndex((each) => keys.get(each) === key);
    const [used] = reusable < 0 ? [] : free.splice(reusable, 1);
    // Its dependencies are out of date, and a new one takes its place.
    const outdated = used || isClean ? undefined : free.shift();
    if (outdated) discard(outdated);
    const checkout = used ?? (await create(commit));
    const installed = setup.length > 0 ? undefined : await installedFor(repo, buildId, key);
    const own = installed?.entries ?? [];
    if (installed)
      await copyMissing(
        {
          from: installed.from,
          to: checkout.root,
          relocate: relocator([installed.from], checkout.root),
          signal,
        },
        own,
      );
    const entries = [...own, ...(await ignoredEntries(repo))];
    // What setup made is spared as well, if nothing ignores it.
    const made = checkout.copied.map((path): Entry => ({ path, kind: "other" }));
    checkout.base = commit;
    checkout.copied = [
      ...new Set(
        await fill(repo, checkout, commit, [...entries, ...made], {
          checkout,
          isClean,
          signal,
          note,
        }),
      ),
    ];
    mkdirSync(checkout.cwd, { recursive: true });
    if (!used && setup.length > 0) {
      await runSetup(checkout, signal);
      checkout.copied.push(...(await ignoredEntries(repo, checkout)).map(({ path }) => path));
    }
    if (!isClean) keys.set(checkout, key);
    return checkout;
  }

  function discard(checkout: Checkout): void {
    keys.delete(checkout);
    void track(remove(dirname(checkout.root))).catch(() => {});
  }

  return {
    take: (commit, signal) => track(take(commit, false, signal)),
    takeClean: (commit, signal) => track(take(commit, true, signal)),
    release(checkout): void {
      if (!keys.has(checkout)) discard(checkout);
      else if (!free.includes(checkout)) free.push(checkout);
    },
    async close(): Promise<void> {
      closing.abort();
      await Promise.all(pending);
      if (folder) await remove(folder);
    },
  };
}
