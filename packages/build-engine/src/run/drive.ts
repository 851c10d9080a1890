// The loop: starts what the scheduler says is due, as far as there is room, until the build ends.
import { setMaxListeners } from "node:events";
import { isDeepStrictEqual } from "node:util";
import { find, messageOf, modelName } from "@pi-thrift/core";
import { say, warn } from "@pi-thrift/extension-kit/output";
import { type Checkouts, forgetBuild } from "../checkouts/checkouts.ts";
import { type BuildAction, endingNow, isOver, keyOf, pending, toStart } from "../engine/next.ts";
import type { Ending } from "../engine/outcome.ts";
import { Cancelled, Paused } from "../errors.ts";
import type { RoleEvent } from "../models/deps.ts";
import { modelInUse } from "../models/waterfall.ts";
import type { Phone } from "../phone/phone.ts";
import type { Log } from "../repo/log.ts";
import type { Display } from "../screens/display.ts";
import { askToMove } from "./ask-to-move.ts";
import { type BuildDeps, checkoutsFor } from "./deps.ts";
import { changesSince } from "./judging.ts";
import { publish } from "./landing.ts";
import { trackOutages } from "./outages.ts";
import { perform } from "./perform.ts";

/** How often to look whether the pool has room for another step, or the user has steered. */
const TICK_MS = 250;
/** These keep what has been built, so they go on after another action has failed. */
const KEEPING = new Set<BuildAction["kind"]>(["land", "publish"]);

export interface Driving {
  log: Log;
  display: Display;
  phone: Phone;
  /** Whether this run was started with --yes. */
  yes: boolean;
}

interface Running {
  kind: BuildAction["kind"];
  controller: AbortController;
  hasReply: boolean;
}

/** How many more builders may start. One always may: it is the one that waits for the pool. */
function freeSlots(deps: BuildDeps, running: Running[]): number {
  const builders = running.filter(({ kind }) => kind === "work");
  const name = modelName(modelInUse(deps, "builder"));
  const ready = find(deps.pi.events, "capacity")?.readiness(name, Date.now())?.readyRequests;
  // The pool does not yet know of those that are about to send their first request.
  const spare = (ready ?? Infinity) - builders.filter(({ hasReply }) => !hasReply).length;
  const slots = Math.min(deps.config.parallel - builders.length, spare);
  return builders.length === 0 ? Math.max(1, slots) : slots;
}

/** Throws why the build stopped short, once nothing of it is running. */
async function loop(deps: BuildDeps, { log, display, phone, yes }: Driving): Promise<void> {
  const running = new Map<string, Running>();
  const failures = new Map<string, unknown>();
  const outages = trackOutages(deps.ctx, log, phone);
  let wake = (): void => {};
  let open: { setup: string[]; checkouts: Checkouts } | undefined;

  const ask: BuildDeps["askToMove"] = (question, over) => askToMove(deps, phone, question, over);

  function start(action: BuildAction, checkouts: Checkouts): void {
    const key = keyOf(action);
    const entry = { kind: action.kind, controller: new AbortController(), hasReply: false };
    const signal = AbortSignal.any([deps.signal, entry.controller.signal]);
    setMaxListeners(0, signal);
    const activity = display.start(action);
    function onEvent(event: RoleEvent): void {
      if (event.type === "used") log.record(event);
      entry.hasReply ||= event.type === "used";
      activity.show(event);
      if (event.type === "model" && event.news) say(deps.ctx, event.news);
      outages.hear(key, event);
    }
    running.set(key, entry);
    void perform(
      { ...deps, signal, log, checkouts, phone, activity, onEvent, askToMove: ask },
      action,
      yes,
    )
      .catch((error) => signal.aborted || failures.set(key, error))
      .finally(() => {
        running.delete(key);
        outages.forget(key);
        activity.end();
        wake();
      });
  }

  function stopWhatIsNotDue(due: BuildAction[]): void {
    const keys = new Set(due.map(keyOf));
    const isHalted = due.length === 0 || failures.values().some((each) => each instanceof Paused);
    for (const [key, { kind, controller }] of running) {
      // A builder's requests are spent already, so it finishes even behind a fix or a failure.
      const goesOn = kind === "work" || KEEPING.has(kind) || (keys.has(key) && failures.size === 0);
      if (isHalted || !goesOn) controller.abort(new Paused());
    }
  }

  async function startWhatIsDue(due: BuildAction[]): Promise<void> {
    const setup = (log.build.approval ?? log.build.base)?.setup ?? [];
    if (!open || !isDeepStrictEqual(open.setup, setup)) {
      if (running.size > 0) return;
      await open?.checkouts.close();
      open = { setup, checkouts: checkoutsFor(deps, log.build.opening.id, setup) };
    }
    const allowed = failures.size > 0 ? due.filter(({ kind }) => KEEPING.has(kind)) : due;
    const slots = allowed.some(({ kind }) => kind === "work")
      ? freeSlots(deps, [...running.values()])
      : 0;
    const taken = new Set([...running.keys(), ...failures.keys()]);
    for (const action of toStart(allowed, taken, slots)) start(action, open.checkouts);
  }

  const ticker = setInterval(() => wake(), TICK_MS);
  try {
    for (;;) {
      const due = deps.signal.aborted || isOver(log.build) ? [] : pending(log.build);
      stopWhatIsNotDue(due);
      if (due.length > 0) await startWhatIsDue(due).catch((error) => failures.set("start", error));
      if (running.size === 0 && (due.length === 0 || failures.size > 0)) break;
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
  } finally {
    clearInterval(ticker);
    await open?.checkouts.close().catch((error) => warn(deps.ctx, messageOf(error)));
  }
  if (isOver(log.build)) return;
  deps.signal.throwIfAborted();
  throw failures.values().next().value;
}

/** Leaves the branch at the last step that landed, and measures it for the report. */
async function finish(deps: BuildDeps, log: Log): Promise<void> {
  const { published, head, base, work, opening } = log.build;
  if (published && published.head !== head) await publish(deps, log);
  if (published && base && !log.build.changes) {
    const changes = await changesSince(deps.repo, log.build, base.commit);
    log.record({ type: "measured", changes });
  }
  // Work that never landed is kept until the build is discarded.
  if (isOver(log.build) && Object.keys(work).length === 0) await forgetBuild(deps.repo, opening.id);
}

/** Takes the build as far as it will go. `chosen` is true if the user stopped it themselves. */
export async function drive(
  deps: BuildDeps,
  driving: Driving,
): Promise<Ending & { chosen: boolean }> {
  const { log, display } = driving;
  const complain = (error: unknown): void => warn(deps.ctx, messageOf(error), "error");
  try {
    await loop(deps, driving);
    return { ...endingNow(log.build), chosen: false };
  } catch (cause) {
    const reason = messageOf(cause);
    try {
      log.record(cause instanceof Cancelled ? { type: "cancelled" } : { type: "stopped", reason });
    } catch (error) {
      if (messageOf(error) !== reason) complain(error);
    }
    const chosen = cause instanceof Paused;
    return log.build.cancelled
      ? { outcome: "cancelled", reasons: [], chosen }
      : { outcome: "blocked", reasons: [reason], chosen };
  } finally {
    display.close();
    await finish(deps, log).catch(complain);
  }
}
