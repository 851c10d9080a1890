// The builds of one Pi session: at most one runs, under the working tree's lock.
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { messageOf, UserError } from "@pi-thrift/core";
import { say, warn } from "@pi-thrift/extension-kit/output";
import { type MaskText, textMasker } from "@pi-thrift/secrets/session";
import { readConfig } from "../config.ts";
import type { BuildOutcome } from "../engine/outcome.ts";
import { REPORT_MESSAGE } from "../names.ts";
import { createPhone } from "../phone/phone.ts";
import { findRepo } from "../repo/git.ts";
import { lockTree } from "../repo/lock.ts";
import type { Log } from "../repo/log.ts";
import type { BuildDeps, Run } from "../run/deps.ts";
import { drive } from "../run/drive.ts";
import { createDisplay } from "../screens/display.ts";
import { reportText } from "../screens/report.ts";
import { type EventRouter, routeEvents } from "../session/events.ts";

const EXIT_CODES: Record<BuildOutcome, number> = {
  passed: 0,
  failed: 1,
  unverified: 2,
  blocked: 3,
  cancelled: 3,
};

const STARTING = "A build is starting. Try again in a moment.";

export class Builds {
  router: EventRouter | undefined;
  /** The build that is running in this session. */
  running: Run | undefined;
  #starting = false;
  #busy: { controller: AbortController; over: Promise<void> } | undefined;
  readonly #pi: ExtensionAPI;

  constructor(pi: ExtensionAPI) {
    this.#pi = pi;
  }

  /** Does something that no other Pi may do in this working tree meanwhile. */
  async exclusively(ctx: ExtensionContext, job: (deps: BuildDeps) => Promise<void>): Promise<void> {
    if (this.running)
      throw new UserError("A build is running. Type to steer it, or use /build pause.");
    // Waiting for one that is on its way would put this command off until that build had ended.
    if (this.#starting) throw new UserError(STARTING);
    // The last build may still be sending its last push.
    while (this.#busy) await this.#busy.over;
    const controller = new AbortController();
    const over = Promise.withResolvers<void>();
    this.#busy = { controller, over: over.promise };
    let release: (() => Promise<void>) | undefined;
    try {
      const config = await readConfig(ctx);
      // Gates and hooks may print their environment, so ntfy's token is kept out of it.
      const { [config.notify.tokenEnv ?? ""]: _token, ...env } = process.env;
      const repo = await findRepo(ctx.cwd, env);
      release = await lockTree(repo, () =>
        controller.abort(new UserError("The working tree's lock was lost.")),
      );
      await job({
        pi: this.#pi,
        ctx,
        config,
        repo,
        selected: ctx.model,
        signal: controller.signal,
      });
    } finally {
      await release?.();
      this.#busy = undefined;
      over.resolve();
    }
  }

  /** With a UI, returns once the build is under way, so that the user can type. */
  async launch(
    ctx: ExtensionContext,
    yes: boolean,
    enter: (deps: BuildDeps) => Promise<Log>,
  ): Promise<void> {
    if (this.#starting) throw new UserError(STARTING);
    const underWay = Promise.withResolvers<void>();
    const whole = this.exclusively(ctx, async (deps) => {
      const building = this.#build(deps, await enter(deps), yes);
      if (ctx.hasUI) underWay.resolve();
      await building;
    }).catch((error) => {
      warn(ctx, messageOf(error), "error");
      if (!ctx.hasUI) process.exitCode = EXIT_CODES.blocked;
    });
    this.#starting = true;
    await Promise.race([underWay.promise, whole]);
    this.#starting = false;
  }

  /** Stops whatever is running, and waits until it has. */
  async stop(reason: Error): Promise<void> {
    this.#busy?.controller.abort(reason);
    await this.#busy?.over;
  }

  async #build(deps: BuildDeps, log: Log, yes: boolean): Promise<void> {
    const { pi, ctx, config } = deps;
    this.router ??= routeEvents(pi);
    const mask: MaskText = async (text) => (await textMasker(ctx))(text);
    const phone = createPhone(config.notify, mask, (text) => warn(ctx, text));
    const run: Run = {
      ...deps,
      yes,
      router: this.router,
      phone,
      display: createDisplay(ctx, log),
      record: log.record,
      get build() {
        return log.build;
      },
    };
    this.running = run;
    const ending = await drive(run).finally(() => {
      this.running = undefined;
    });
    const report = reportText(log.build, ending);
    // As the last message, this also keeps a model's error from deciding Pi's exit code.
    pi.sendMessage(
      { customType: REPORT_MESSAGE, content: report, display: true, details: { version: 1 } },
      { triggerTurn: false },
    );
    const [headline = "", ...rest] = report.split("\n");
    // The terminal shows the message itself, but a long one scrolls its first line away.
    say(ctx, ctx.mode === "tui" ? headline : report);
    if (!ctx.hasUI) process.exitCode = EXIT_CODES[ending.outcome];

    if (!ending.chosen)
      void phone.push(ending.outcome, headline, rest.join("\n").trim() || headline);
    await phone.close();
  }
}
