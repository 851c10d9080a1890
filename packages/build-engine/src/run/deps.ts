// What a command and an action work with.
import { getAgentDir, SettingsManager } from "@mariozechner/pi-coding-agent";
import { say } from "@pi-thrift/extension-kit/output";
import { type Checkout, type Checkouts, openCheckouts } from "../checkouts/checkouts.ts";
import type { GateResult } from "../engine/events.ts";
import type { ModelDeps, RoleEvent } from "../models/deps.ts";
import type { Phone } from "../phone/phone.ts";
import { runCommand, type Shell } from "../repo/gates.ts";
import type { GitOptions, Repo } from "../repo/git.ts";
import type { Log } from "../repo/log.ts";
import { shellOf } from "../repo/shell.ts";
import type { Activity } from "../screens/display.ts";
import type { SessionOptions } from "../session/types.ts";

/** Where a command runs, with or without a build. */
export interface BuildDeps extends ModelDeps {
  repo: Repo;
  /** Pi shows one dialog at a time, so this waits for its turn. */
  dialog<Answer>(show: () => Promise<Answer>): Promise<Answer>;
}

/** For one action of a running build. Its `signal` also fires when the action is no longer due. */
export interface ActionDeps extends BuildDeps {
  log: Log;
  checkouts: Checkouts;
  phone: Phone;
  activity: Activity;
  /** Records, shows and pushes what a role does. */
  onEvent(event: RoleEvent): void;
}

/** For commands that are the user's or a model's: gates, setup and hooks. */
export function limitsOf({ signal, config }: BuildDeps): GitOptions {
  return { signal, timeoutMs: config.gateSeconds * 1000 };
}

function userShell({ ctx }: BuildDeps): Shell {
  const projectTrusted = ctx.isProjectTrusted();
  return shellOf(SettingsManager.create(ctx.cwd, getAgentDir(), { projectTrusted }));
}

export function checkoutsFor(deps: BuildDeps, buildId: string, setup: string[]): Checkouts {
  const { timeoutMs } = limitsOf(deps);
  const onNote = (text: string): void => say(deps.ctx, text);
  return openCheckouts({
    repo: deps.repo,
    buildId,
    shell: userShell(deps),
    setup,
    timeoutMs,
    onNote,
  });
}

export function runIn(deps: BuildDeps, checkout: Checkout, command: string): Promise<GateResult> {
  return runCommand(command, checkout, userShell(deps), limitsOf(deps));
}

export function sessionIn(deps: ActionDeps, { cwd, root, env }: Checkout): SessionOptions {
  const { pi, ctx, config, selected, signal, onEvent, repo, activity } = deps;
  const onStart: SessionOptions["onStart"] = ({ steer }) => {
    activity.steer = steer;
  };
  return {
    pi,
    ctx,
    config,
    selected,
    signal,
    askToMove: deps.askToMove,
    cwd,
    root,
    env,
    userRoot: repo.root,
    onEvent,
    onStart,
  };
}
