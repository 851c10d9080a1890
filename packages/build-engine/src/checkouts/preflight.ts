// Finds what would stop a build at its end, before it has spent a request.
import { UserError } from "@pi-thrift/core";
import { plainLine } from "@pi-thrift/extension-kit";
import type { GateResult } from "../engine/events.ts";
import { type GitOptions, git, type Repo, tryGit } from "../repo/git.ts";
import { makeCommit } from "../repo/objects.ts";
import { type Position, positionOf } from "../repo/worktree.ts";

/** The first with `git merge-tree --write-tree`. */
const OLDEST_GIT = "2.38";
/** How shells, env, make, pnpm and Python say that a program is not installed. */
const NOT_INSTALLED = [
  /^(?:\S*sh|\S+\.sh): (?:(?:line )?\d+: )?([\w.@+-]+): (?:command )?not found$/m,
  /^zsh:(?:\d+:)? command not found: ([\w.@+-]+)$/m,
  /^(?:\S*env|make(?:\[\d+\])?): ['‘]?([\w.@+-]+)['’]?: (?:No such file or directory|Command not found)$/m,
  /Command "([\w.@+-]+)" not found/,
  /^\S*python[\d.]*: No module named (pytest|mypy|ruff|flake8|pylint|black|tox|nox|coverage)$/m,
];

/** Throws, saying what to do, unless a build could commit here. Uncommitted changes are no obstacle. */
export async function requireCommittable(repo: Repo, limits?: GitOptions): Promise<Position> {
  const [position, banner, ...identities] = await Promise.all([
    positionOf(repo),
    git(repo, ["version"]),
    tryGit(repo, ["var", "GIT_AUTHOR_IDENT"]),
    tryGit(repo, ["var", "GIT_COMMITTER_IDENT"]),
  ]);
  const version = /\d+\.\d+/.exec(banner)?.[0] ?? "0";
  if (version.localeCompare(OLDEST_GIT, "en", { numeric: true }) < 0) {
    throw new UserError(`A build needs git ${OLDEST_GIT} or later, and this is ${version}.`);
  }
  if (identities.some(({ ok }) => !ok)) {
    throw new UserError(
      "git does not know who you are. Set user.name and user.email with git config.",
    );
  }
  await makeCommit(
    repo,
    { tree: `${position.head}^{tree}`, parents: [], message: "Can commits be made?\n" },
    limits,
  );
  return position;
}

/** A script that the repository lacks is not counted: writing it may be the build's job. */
export function requireRunnable(results: GateResult[]): void {
  for (const { command, status, exitCode, output } of results) {
    if (status === "green") continue;
    const program = NOT_INSTALLED.map((pattern) => pattern.exec(output)?.[1]).find(Boolean);
    const isUnwritten =
      exitCode === 127 && /\/\S*: (?:No such file or directory|not found)$/m.test(output);
    if (!program && (status !== "unavailable" || isUnwritten)) continue;
    const why = program ? `${program}: not found` : plainLine(output, 200);
    throw new UserError(
      `The gate "${plainLine(command, 200)}" cannot run (${why}). Install what it needs, add a "setup" command, or change the gate.`,
    );
  }
}
