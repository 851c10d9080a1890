// Reads every rung at once, and decides as soon as the best remaining one is known.
import { isPool, UserError } from "@pi-thrift/core";
import { PLANS, type RungId } from "../plans.ts";
import type { RungReport, Snapshot } from "../snapshot.ts";
import { assessUsage, type RungStatus } from "../usage/assess.ts";
import type { Entry } from "../usage/cache.ts";
import { Disabled, NoPlan } from "../usage/errors.ts";
import type { Mark, Marks } from "../usage/marks.ts";
import { digest, type ReaderOptions, readUsage } from "../usage/reader.ts";
import { RUNGS } from "./index.ts";
import { modelIdOf, orderOf, planModel, type Settings } from "./order.ts";
import type { AnyModel, Quota, RungDeps } from "./rung.ts";

export interface Choice {
  rung: RungId;
  model: AnyModel;
  quotaVariant?: string;
}

export interface Decision {
  choice?: Choice;
  skipped: Snapshot["skipped"];
  /** Those of the skipped whose plan the user does not have. */
  absent: string[];
  /** Those that bar Pi, which was explained at the time. */
  barred: string[];
}

export interface RungCheck {
  decision: Promise<Decision>;
  /** Lower rungs are read to the end too, for the screen and the cache. */
  finished: Promise<RungReport[]>;
}

export interface CheckOptions extends ReaderOptions {
  marks: Marks;
  /** Why nothing may go to a plan on a free service's terms, if that is so. */
  noFreeTerms?: string;
  /** Called at the start, and whenever a rung's state is learned. */
  onReports?(reports: RungReport[]): void;
}

interface Assessment {
  status: RungStatus;
  choice?: Choice;
  known?: "absent" | "barred";
}

function failure(error: unknown): Assessment {
  // Only our own messages are known to hold no token.
  const reason = error instanceof UserError ? error.message : "its usage could not be read";
  return {
    status: { state: error instanceof Disabled ? "disabled" : "unknown", reason },
    known: error instanceof NoPlan ? "absent" : undefined,
  };
}

/** Unlike a reading's account, this outlasts a renewal wherever the login allows. */
export function loginOf(id: RungId, deps: RungDeps): string {
  const logins = PLANS[id].providers.map((provider) => deps.credential(provider));
  return digest(
    JSON.stringify(logins.map((each) => each?.accountId ?? (each?.refresh || each?.access))),
  );
}

function marked(id: RungId, { kind, untilMs, guessed }: Mark, read?: RungStatus): Assessment {
  const reason = RUNGS[id].barred?.reason;
  if (kind === "barred") return { status: { state: "disabled", reason }, known: "barred" };
  const why = guessed ? "it refused a request and gave no reset time" : "it refused a request";
  const { windows, tightest, readAt } = read ?? {};
  return {
    status: { state: "exhausted", reason: why, resetAt: untilMs, windows, tightest, readAt },
  };
}

export function checkRungs(settings: Settings, deps: RungDeps, options: CheckOptions): RungCheck {
  const { timeoutSeconds } = settings;
  const order = orderOf(settings, deps);
  const unsaved = new Map<string, Entry>();
  const name = (id: RungId): Pick<RungReport, "provider" | "model"> => ({
    provider: id,
    model: modelIdOf(id, settings, deps),
  });
  let reports = order.map(
    (id): RungReport => ({ ...name(id), state: "unknown", reason: "still being read" }),
  );

  function open(id: RungId): { model: AnyModel; quota?: Quota; mark?: Mark } {
    const model = planModel(id, settings, deps);
    // A pool applies the rule to each of its members.
    if (options.noFreeTerms && PLANS[id].freeTerms && !isPool(model)) {
      throw new Disabled(options.noFreeTerms);
    }
    const mark = options.marks.get(id, loginOf(id, deps), Date.now());
    return { model, quota: RUNGS[id].quota?.(model, settings.rungs, deps), mark };
  }

  /** Gives a function, since the time, the login and the thinking level can change after a read. */
  async function read(id: RungId): Promise<() => Assessment> {
    const { quota: { source } = {}, mark } = open(id);
    // Turning extra usage on lifts a bar, which matters only to a user who accepts the charge.
    const mayLift = mark?.kind === "barred" && settings.rungs.anthropic.allowExtraUsage;
    const limits = mark && !mayLift ? { noReads: "marked", anyAge: true } : {};
    const reading =
      source &&
      (await readUsage(id, source, { ...options, timeoutSeconds, ...limits }, unsaved).catch(
        (error: unknown) => (mark ? undefined : Promise.reject(error)),
      ));
    function judge(model: AnyModel, quota: Quota | undefined): Assessment {
      const choice = { rung: id, model };
      if (!quota) return { status: { state: "available" }, choice };
      if (!reading) throw new UserError("it has not been read since it was spent");
      if (!reading.isFor(quota.source)) throw new UserError("the login changed during the read");
      const binding = quota.bind(reading.usage);
      const status = assessUsage(binding, reading.readAtMs, settings.threshold, Date.now());
      if (status.state !== "available") return { status };
      return { status, choice: { ...choice, quotaVariant: binding.variant } };
    }
    return () => {
      const { model, quota, mark } = open(id);
      const lifted = mark && mayLift && reading?.usage.extraUsage && reading.readAtMs > mark.atMs;
      if (!mark || lifted) return judge(model, quota);
      return marked(id, mark, reading && judge(model, quota).status);
    };
  }

  const rungs = order.map((id, at) => {
    const reading = read(id);
    async function assess(): Promise<Assessment> {
      const assessment = await reading.then((assessNow) => assessNow()).catch(failure);
      reports = reports.with(at, { ...name(id), ...assessment.status });
      options.onReports?.(reports);
      return assessment;
    }
    return { id, assess, landed: assess() };
  });

  async function decide(): Promise<Decision> {
    const decision: Decision = { skipped: [], absent: [], barred: [] };
    for (const { id, assess } of rungs) {
      const { status, choice, known } = await assess();
      if (choice) return { ...decision, choice };
      if (known) decision[known].push(id);
      decision.skipped.push({ provider: id, reason: status.reason ?? status.state });
    }
    return decision;
  }

  async function finish(decision: Promise<Decision>): Promise<RungReport[]> {
    // Saving loads libraries and takes a lock, so it waits until the choice has been acted on.
    await decision;
    await new Promise(setImmediate);
    const saves = rungs.map(async ({ id, landed }) => {
      await landed;
      const entry = unsaved.get(id);
      if (entry) await options.cache.put(id, entry);
    });
    await Promise.all(saves);
    return reports;
  }

  options.onReports?.(reports);
  const decision = decide();
  return { decision, finished: finish(decision) };
}
