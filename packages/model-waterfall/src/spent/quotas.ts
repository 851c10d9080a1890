// A session's view of the plans while work goes on: it learns from each response, and finds the
// best rung that is ready.
import { MINUTE_MS, type PlanResponse } from "@pi-thrift/core";
import { readRefusal } from "@pi-thrift/quota/refusals/refusal";
import type { RungId } from "../plans.ts";
import { type CheckOptions, type Choice, checkRungs, loginOf } from "../rungs/check.ts";
import { RUNGS } from "../rungs/index.ts";
import { orderOf, rungOf, type Settings } from "../rungs/order.ts";
import { type Passed, passedAmong, RECHECK_MS } from "../rungs/passed.ts";
import type { AnyModel, Quota, RungDeps } from "../rungs/rung.ts";
import type { RungReport } from "../snapshot.ts";
import { type Entry, withWindows } from "../usage/cache.ts";
import type { Mark } from "../usage/marks.ts";
import { fingerprint, readUsage } from "../usage/reader.ts";
import { isFull, type WindowFigures } from "../usage/usage.ts";
import { isLimit, type Verdict, verdictOn } from "./reset.ts";

/** Two reads, of the spent plan and of the next, must leave a turn going again within a second. */
const PATIENCE_MS = 400;
/** For a refusal that only a reading can tell from a short rate limit. */
const IN_DOUBT_SECONDS = 2;

export interface Found {
  choice?: Choice;
  /** The rungs before the choice, or all of them, apart from plans that the user does not have. */
  skipped: RungReport[];
  passed: Passed[];
}

export interface Quotas {
  settings: Settings;
  deps: RungDeps;
  order(): RungId[];
  markOf(id: RungId): Mark | undefined;
  /** The mark too, but a plan that would bill and not refuse is read first. */
  checkLimit(id: RungId, model: AnyModel): Promise<Mark | undefined>;
  /** Gives the mark that a refusal has earned. */
  note(model: AnyModel, response: PlanResponse): Promise<Mark | undefined>;
  best(among: RungId[]): Promise<Found>;
  /** The best of `passed` that has come back, and those that are still to be looked at again. */
  wayBack(passed: Passed[]): Promise<{ choice?: Choice; passed: Passed[] }>;
  /** Resolves when what `note` has learned is in its files. */
  saved(): Promise<unknown>;
  /** Resolves when every read and write is over. */
  idle(): Promise<unknown>;
}

export function createQuotas(
  settings: Settings,
  deps: RungDeps,
  base: CheckOptions,
  options: () => Promise<CheckOptions>,
): Quotas {
  const { cache, marks } = base;
  const markOf = (id: RungId): Mark | undefined => marks.get(id, loginOf(id, deps), Date.now());
  const askedAtMs = new Map<RungId, number>();
  let [writes, reads]: [Promise<unknown>, Promise<unknown>] = [
    Promise.resolve(),
    Promise.resolve(),
  ];
  function later(write: Promise<void>): void {
    writes = writes.then(() => write);
  }

  function quotaOf(id: RungId, model: AnyModel): Quota | undefined {
    // What a rung may cost has no bearing on whether it is spent.
    const anthropic = { ...settings.rungs.anthropic, allowExtraUsage: true };
    try {
      return RUNGS[id].quota?.(model, { ...settings.rungs, anthropic }, deps);
    } catch {
      return undefined;
    }
  }

  /** Usage endpoints throttle, so a run of refusals makes one read a minute. */
  async function readNow(id: RungId, quota: Quota, seconds: number): Promise<WindowFigures[]> {
    const now = Date.now();
    if (now - (askedAtMs.get(id) ?? 0) < MINUTE_MS) return [];
    askedAtMs.set(id, now);
    const unsaved = new Map<string, Entry>();
    const limits = { ...base, sinceMs: now, timeoutSeconds: seconds };
    const reading = await readUsage(id, quota.source, limits, unsaved).catch(() => undefined);
    for (const entry of unsaved.values()) later(cache.put(id, entry));
    return reading ? quota.bind(reading.usage).windows : [];
  }

  async function note(model: AnyModel, response: PlanResponse): Promise<Mark | undefined> {
    const id = rungOf(model, deps);
    if (!id || id === "free-pool") return undefined;
    const [rung, quota, now] = [RUNGS[id], quotaOf(id, model), Date.now()];
    const reported = rung.readHeaders?.(response.headers ?? {}) ?? [];
    if (quota && reported.length > 0) {
      const account = fingerprint(quota.source);
      later(cache.put(id, withWindows(cache.get(id, account), reported, { account, atMs: now })));
    }
    if (response.body === undefined) {
      // An answer outranks a mark, unless it may have been under way when that was made.
      const mark = markOf(id);
      const sentAtMs = response.sentAtMs ?? 0;
      if (mark?.model === model.id && mark.atMs < sentAtMs) later(marks.put(id, undefined));
      return undefined;
    }
    const refusal = readRefusal(response, now);
    if (!isLimit(refusal)) return undefined;
    let verdict = verdictOn(refusal, reported, rung, now);
    const settled = verdict
      ? verdict.kind === "barred" || reported.some(isFull)
      : reported.length > 0;
    if (quota && !settled) {
      const read = await readNow(id, quota, verdict ? PATIENCE_MS / 1000 : IN_DOUBT_SECONDS);
      verdict = verdictOn(refusal, read, rung, now);
    }
    return verdict && keep(id, model, verdict);
  }

  function keep(id: RungId, model: AnyModel, verdict: Verdict): Mark {
    const [login, renewAtMs] = [loginOf(id, deps), deps.credential(model.provider)?.expires];
    const mark = { ...verdict, login, renewAtMs, model: model.id, atMs: Date.now() };
    later(marks.put(id, mark));
    return mark;
  }

  async function checkLimit(id: RungId, model: AnyModel): Promise<Mark | undefined> {
    if (markOf(id) || !RUNGS[id].mayBillPastLimit) return markOf(id);
    const [report] = (await best([id])).skipped;
    const isOver = report?.state === "exhausted" && (report.tightest?.used ?? 0) >= 100;
    const untilMs = isOver ? report.resetAt : undefined;
    return untilMs === undefined ? undefined : keep(id, model, { kind: "spent", untilMs });
  }

  async function best(order: RungId[]): Promise<Found> {
    let reports: RungReport[] = [];
    const { decision, finished } = checkRungs(
      { ...settings, order, projectOrder: undefined },
      deps,
      {
        ...(await options()),
        patienceMs: PATIENCE_MS,
        onReports: (latest) => {
          reports = latest;
        },
      },
    );
    reads = reads.then(() => finished);
    const { choice, skipped, absent } = await decision;
    const before = reports.slice(0, skipped.length);
    return {
      choice,
      skipped: before.filter(({ provider }) => !absent.includes(provider)),
      passed: passedAmong(order, before),
    };
  }

  async function wayBack(passed: Passed[]): Promise<{ choice?: Choice; passed: Passed[] }> {
    const now = Date.now();
    const order = orderOf(settings, deps);
    const due = order.filter((id) =>
      passed.some((each) => each.rung === id && each.untilMs <= now),
    );
    if (due.length === 0) return { passed };
    const found = await best(due);
    const again = passed.map(({ rung, untilMs }) => {
      const still = found.passed.find((each) => each.rung === rung);
      return still ?? { rung, untilMs: untilMs > now ? untilMs : now + RECHECK_MS };
    });
    return { choice: found.choice, passed: again };
  }

  const order = (): RungId[] => orderOf(settings, deps);
  return {
    settings,
    deps,
    order,
    markOf,
    checkLimit,
    note,
    best,
    wayBack,
    saved: () => writes,
    idle: () => Promise.all([reads, writes]),
  };
}
