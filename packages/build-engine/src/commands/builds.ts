// The builds of one Pi session, each under its own lock.
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { messageOf, UserError } from "@pi-thrift/core";
import { say, warn } from "@pi-thrift/extension-kit/output";
import { type MaskText, textMasker } from "@pi-thrift/secrets/session";
import { sweepCheckouts } from "../checkouts/checkouts.ts";
import { readConfig } from "../config.ts";
import type { BuildOutcome, Ending } from "../engine/outcome.ts";
import type { Build } from "../engine/state.ts";
import { REPORT_MESSAGE } from "../names.ts";
import { createPhone } from "../phone/phone.ts";
import { findRepo } from "../repo/git.ts";
import { lockBuild } from "../repo/lock.ts";
import type { Log } from "../repo/log.ts";
import type { BuildDeps } from "../run/deps.ts";
import { drive } from "../run/drive.ts";
import { createDisplay, type Display } from "../screens/display.ts";
import { reportFields, reportText } from "../screens/report.ts";

const EXIT_CODES: Record<BuildOutcome, number> = {
  passed: 0,
  failed: 1,
  unverified: 2,
  blocked: 3,
  cancelled: 3,
};

export interface RunningBuild {
  log: Log;
  display: Display;
  /** Fires when it stops running. */
  ended: AbortSignal;
}

export class Builds {
  /** By id. */
  readonly running = new Map<string, RunningBuild>();
  readonly #held = new Map<string, { controller: AbortController; over: Promise<void> }>();
  readonly #pi: ExtensionAPI;
  #dialogs: Promise<unknown> = Promise.resolve();
  #watching: AbortController | undefined;

  constructor(pi: ExtensionAPI) {
    this.#pi = pi;
  }

  /** Shows a dialog once the earlier ones are answered. */
  dialog<Answer>(show: () => Promise<Answer>, signal: AbortSignal): Promise<Answer> {
    this.#watching?.abort();
    const earlier = this.#dialogs;
    const stopped = Promise.withResolvers<void>();
    const stop = (): void => stopped.resolve();
    signal.addEventListener("abort", stop);
    if (signal.aborted) stop();
    const answer = Promise.race([earlier, stopped.promise]).then(() => {
      signal.removeEventListener("abort", stop);
      signal.throwIfAborted();
      return show();
    });
    this.#dialogs = Promise.allSettled([earlier, answer]);
    return answer;
  }

  /** For a screen that must give way when a build has a question. */
  untilDialog(): AbortSignal {
    this.#watching = new AbortController();
    return this.#watching.signal;
  }

  /** Does something to a build that no other Pi, and nothing else in this one, may touch meanwhile. */
  async holding(
    ctx: ExtensionContext,
    id: string,
    job: (deps: BuildDeps) => Promise<void>,
  ): Promise<void> {
    // It may still be starting, or sending its last push.
    for (let held = this.#held.get(id); held; held = this.#held.get(id)) {
      if (this.running.has(id))
        throw new UserError("That build is running. Use /build pause first.");
      await Promise.race([held.over, new Promise((resolve) => setTimeout(resolve, 50))]);
    }
    const controller = new AbortController();
    const { signal } = controller;
    const over = Promise.withResolvers<void>();
    this.#held.set(id, { controller, over: over.promise });
    let release: (() => Promise<void>) | undefined;
    try {
      const config = await readConfig(ctx);
      // Gates and hooks may print their environment, so ntfy's token is kept out of it.
      const { [config.notify.tokenEnv ?? ""]: _token, ...env } = process.env;
      const repo = await findRepo(ctx.cwd, env);
      release = await lockBuild(repo, id, () =>
        controller.abort(new UserError("The build's lock was lost.")),
      );
      await sweepCheckouts(repo).catch((error) => warn(ctx, messageOf(error)));
      const dialog: BuildDeps["dialog"] = (show) => this.dialog(show, signal);
      await job({ pi: this.#pi, ctx, config, repo, selected: ctx.model, signal, dialog });
    } finally {
      await release?.();
      this.#held.delete(id);
      over.resolve();
    }
  }

  /** With a UI, returns once the build is under way, so that the user can go on. True if it is. */
  launch(
    ctx: ExtensionContext,
    id: string,
    yes: boolean,
    enter: (deps: BuildDeps) => Promise<Log>,
  ): Promise<boolean> {
    const underWay = Promise.withResolvers<boolean>();
    const whole = this.holding(ctx, id, async (deps) => {
      const building = this.#build(deps, await enter(deps), yes);
      if (ctx.hasUI) underWay.resolve(true);
      await building;
    }).then(
      () => true,
      (error) => this.refuse(ctx, error),
    );
    return Promise.race([underWay.promise, whole]);
  }

  /** Says why a build could not start. */
  refuse(ctx: ExtensionContext, error: unknown): false {
    const reason = messageOf(error);
    warn(ctx, reason, "error");
    if (!ctx.hasUI) process.exitCode = EXIT_CODES.blocked;
    if (ctx.mode === "json")
      this.#send(`Build blocked: ${reason}`, undefined, { outcome: "blocked", reasons: [reason] });
    return false;
  }

  /** Stops one build, or all, and waits until it has. */
  async stop(reason: Error, id?: string): Promise<void> {
    const held = [...this.#held].filter(([each]) => (id ?? each) === each);
    for (const [, { controller }] of held) controller.abort(reason);
    await Promise.all(held.map(([, { over }]) => over));
  }

  #send(content: string, build: Build | undefined, ending: Ending): void {
    const details = reportFields(build, ending);
    const message = { customType: REPORT_MESSAGE, content, display: true, details };
    this.#pi.sendMessage(message, { triggerTurn: false });
  }

  async #build(deps: BuildDeps, log: Log, yes: boolean): Promise<void> {
    const { ctx, config } = deps;
    const mask: MaskText = async (text) => (await textMasker(ctx))(text);
    const phone = createPhone(config.notify, mask, (text) => warn(ctx, text));
    const display = createDisplay(ctx, log);
    const { id } = log.build.opening;
    const ended = new AbortController();
    this.running.set(id, { log, display, ended: ended.signal });
    const ending = await drive(deps, { log, display, phone, yes }).finally(() => {
      this.running.delete(id);
      ended.abort();
    });
    const report = reportText(log.build, ending);
    this.#send(report, log.build, ending);
    const [headline = "", ...rest] = report.split("\n");
    // The terminal shows the message itself, but a long one scrolls its first line away.
    say(ctx, ctx.mode === "tui" ? headline : report);
    if (!ctx.hasUI) process.exitCode = EXIT_CODES[ending.outcome];

    if (!ending.chosen)
      void phone.push(ending.outcome, headline, rest.join("\n").trim() || headline);
    await phone.close();
  }
}
