// The builds of one Pi session: at most one runs, under the working tree's lock.
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { messageOf, UserError } from "@pi-thrift/core/errors";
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

export interface Builds {
  readonly router: EventRouter | undefined;
  /** The build that is running in this session. */
  readonly running: Run | undefined;
  /** Does something that no other Pi may do in this working tree meanwhile. */
  exclusively(ctx: ExtensionContext, job: (deps: BuildDeps) => Promise<void>): Promise<void>;
  /** With a UI, returns once the build is under way, so that the user can type. */
  launch(
    ctx: ExtensionContext,
    yes: boolean,
    enter: (deps: BuildDeps) => Promise<Log>,
  ): Promise<void>;
  /** Stops whatever is running, and waits until it has. */
  stop(reason: Error): Promise<void>;
}

export function createBuilds(pi: ExtensionAPI): Builds {
  let router: EventRouter | undefined;
  let running: Run | undefined;
  let starting = false;
  let busy: { controller: AbortController; over: Promise<void> } | undefined;

  async function exclusively(
    ctx: ExtensionContext,
    job: (deps: BuildDeps) => Promise<void>,
  ): Promise<void> {
    if (running) throw new UserError("A build is running. Type to steer it, or use /build pause.");
    // Waiting for one that is on its way would put this command off until that build had ended.
    if (starting) throw new UserError(STARTING);
    // The last build may still be sending its last push.
    while (busy) await busy.over;
    const controller = new AbortController();
    const over = Promise.withResolvers<void>();
    busy = { controller, over: over.promise };
    let release: (() => Promise<void>) | undefined;
    try {
      const config = await readConfig(ctx);
      // Gates and hooks may print their environment, so ntfy's token is kept out of it.
      const { [config.notify.tokenEnv ?? ""]: _token, ...env } = process.env;
      const repo = await findRepo(ctx.cwd, env);
      release = await lockTree(repo, () =>
        controller.abort(new UserError("The working tree's lock was lost.")),
      );
      await job({ pi, ctx, config, repo, selected: ctx.model, signal: controller.signal });
    } finally {
      await release?.();
      busy = undefined;
      over.resolve();
    }
  }

  async function build(deps: BuildDeps, log: Log, yes: boolean): Promise<void> {
    const { ctx, config } = deps;
    router ??= routeEvents(pi);
    const mask: MaskText = async (text) => (await textMasker(ctx))(text);
    const phone = createPhone(config.notify, mask, (text) => warn(ctx, text));
    const run: Run = {
      ...deps,
      yes,
      router,
      phone,
      display: createDisplay(ctx, log),
      record: log.record,
      get build() {
        return log.build;
      },
    };
    running = run;
    const ending = await drive(run).finally(() => {
      running = undefined;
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

  return {
    get router() {
      return router;
    },
    get running() {
      return running;
    },
    exclusively,
    async launch(ctx, yes, enter) {
      if (starting) throw new UserError(STARTING);
      const underWay = Promise.withResolvers<void>();
      const whole = exclusively(ctx, async (deps) => {
        const building = build(deps, await enter(deps), yes);
        if (ctx.hasUI) underWay.resolve();
        await building;
      }).catch((error) => {
        warn(ctx, messageOf(error), "error");
        if (!ctx.hasUI) process.exitCode = EXIT_CODES.blocked;
      });
      starting = true;
      await Promise.race([underWay.promise, whole]);
      starting = false;
    },
    async stop(reason) {
      busy?.controller.abort(reason);
      await busy?.over;
    },
  };
}
