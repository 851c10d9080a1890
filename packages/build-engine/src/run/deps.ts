// What the parts of a running build share.
import type { ModelDeps, RoleDeps } from "../models/deps.ts";
import type { Repo } from "../repo/git.ts";
import type { EventRouter } from "../session/events.ts";

/** Where a command runs, with or without a build. */
export interface BuildDeps extends ModelDeps {
  repo: Repo;
}

export interface Run extends BuildDeps, RoleDeps {
  /** Whether this run was started with --yes. */
  yes: boolean;
  router: EventRouter;
}
