// What the parts of a running build share.
import type { Api, Model } from "@mariozechner/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { UserError } from "@pi-thrift/core/errors";
import type { Config } from "../config.ts";
import type { Build } from "../engine/state.ts";
import type { Phone } from "../phone/phone.ts";
import type { Place } from "../repo/commits.ts";
import type { Repo } from "../repo/git.ts";
import type { Log } from "../repo/log.ts";
import type { Stage } from "../session/stage.ts";
import type { Display } from "../view/display.ts";

/** Where a command runs, with or without a build. */
export interface Setting {
  pi: ExtensionAPI;
  ctx: ExtensionContext;
  config: Config;
  repo: Repo;
  /** The user's own model. */
  selected: Model<Api> | undefined;
  /** ntfy's, which is out of the environment for as long as the command runs. */
  token: string | undefined;
  signal: AbortSignal;
}

export interface Run extends Setting, Log {
  /** Whether this run was started with --yes. */
  yes: boolean;
  stage: Stage;
  display: Display;
  phone: Phone;
}

/** A stop that the user chose, so they need no push about it. */
export class Paused extends UserError {
  constructor(message = "Paused.") {
    super(message);
  }
}

export class Cancelled extends Paused {}

export function placeOf(repo: Repo, { opening, approval, head, ignored }: Build): Place {
  return { repo, buildId: opening.id, branch: approval?.branch ?? "", head, ignored };
}
