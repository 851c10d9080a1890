// What a planner, a builder or a gate works in.
import type { Repo } from "../repo/git.ts";

export interface Checkout {
  root: string;
  /** The folder of it that matches the one where Pi is. */
  cwd: string;
  /** The whole environment for anything that runs in it. */
  env: NodeJS.ProcessEnv;
  /** The commit that its changes are measured from. */
  base: string;
  /** The user's. */
  repo: Repo;
  buildId: string;
  /** What was copied from the user's folder, from its root. */
  copied: string[];
  /** Turns the paths in a text that lead into the user's folder into paths in this checkout. */
  relocate(text: string): string;
}

/** The branch that a checkout is on. It exists only there. */
export function branchOf({ buildId }: Checkout): string {
  return `build-${buildId}`;
}
