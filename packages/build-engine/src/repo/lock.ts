// One Pi at a time works on a build. The holder keeps its lock fresh, so a dead one's lapses.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { hasCode, messageOf, UserError } from "@pi-thrift/core";
import lockfile from "proper-lockfile";
import type { Repo } from "./git.ts";

const STALE_MS = 5_000;
const RETRY_MS = 250;
const options = { realpath: false, stale: STALE_MS, update: 1_000 };

function lockPath(repo: Repo, buildId: string): string {
  return join(repo.stateDir, `build-${buildId}`);
}

/** Waits out a killed holder. Gives the function that releases the lock. */
export async function lockBuild(
  repo: Repo,
  buildId: string,
  onLost: () => void,
): Promise<() => Promise<void>> {
  try {
    mkdirSync(repo.stateDir, { recursive: true });
    const release = await lockfile.lock(lockPath(repo, buildId), {
      ...options,
      retries: { retries: (STALE_MS + 2_000) / RETRY_MS, factor: 1, minTimeout: RETRY_MS },
      onCompromised: onLost,
    });
    // Releasing fails only for a lock that was lost, which `onLost` has reported.
    return () => release().catch(() => {});
  } catch (cause) {
    const message = hasCode(cause, "ELOCKED")
      ? `Another Pi is running this build. Use that one. If none is, delete ${lockPath(repo, buildId)}.lock.`
      : `Cannot write to ${repo.stateDir}: ${messageOf(cause)}.`;
    throw new UserError(message, { cause });
  }
}

export function isBuildLocked(repo: Repo, buildId: string): Promise<boolean> {
  return lockfile.check(lockPath(repo, buildId), options);
}
