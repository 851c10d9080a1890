// Reads every rung at once, and decides as soon as the best remaining one is known.
import { UserError } from "@pi-thrift/core";
import type { RungId, WaterfallSettings } from "../settings.ts";
import type { RungReport, Snapshot } from "../snapshot.ts";
import { assessUsage, type RungStatus } from "../usage/assess.ts";
import type { Entry } from "../usage/cache.ts";
import { Disabled } from "../usage/errors.ts";
import { type ReaderOptions, readUsage } from "../usage/reader.ts";
import { RUNGS } from "./index.ts";
import type { AnyModel, RungDeps } from "./rung.ts";

export interface Choice {
  model: AnyModel;
  quotaVariant?: string;
}

export interface Decision {
  choice?: Choice;
  skipped: Snapshot["skipped"];
}

export interface RungCheck {
  decision: Promise<Decision>;
  /** Lower rungs are read to the end too, for the screen and the cache. */
  finished: Promise<RungReport[]>;
}

export interface CheckOptions extends ReaderOptions {
  /** Called at the start, and whenever a rung's state is learned. */
  onReports?(reports: RungReport[]): void;
}

interface Assessment {
  status: RungStatus;
  choice?: Choice;
}

function failure(error: unknown): Assessment {
  // Only our own messages are known to hold no token.
  const reason = error instanceof UserError ? error.message : "its usage could not be read";
  return { status: { state: error instanceof Disabled ? "disabled" : "unknown", reason } };
}

export function checkRungs(
  settings: WaterfallSettings,
  deps: RungDeps,
  options: CheckOptions,
): RungCheck {
  const { timeoutSeconds } = settings;
  const unsaved = new Map<string, Entry>();
  const name = (id: RungId): Pick<RungReport, "provider" | "model"> => ({
    provider: id,
    model: settings.rungs[id].model ?? "",
  });
  let reports = settings.order.map(
    (id): RungReport => ({ ...name(id), state: "unknown", reason: "still being read" }),
  );

  /** Gives a function, since the time, the login and the thinking level can change after a read. */
  async function read(id: RungId): Promise<() => Assessment> {
    const source = RUNGS[id](settings.rungs, deps).quota?.source;
    const reading =
      source && (await readUsage(id, source, { ...options, timeoutSeconds }, unsaved));
    return () => {
      const { model, quota } = RUNGS[id](settings.rungs, deps);
      if (!quota || !reading) return { status: { state: "available" }, choice: { model } };
      if (!reading.isFor(quota.source)) throw new UserError("the login changed during the read");
      const binding = quota.bind(reading.usage);
      const status = assessUsage(binding, reading.readAtMs, settings.threshold, Date.now());
      if (status.state !== "available") return { status };
      return { status, choice: { model, quotaVariant: binding.variant } };
    };
  }

  const rungs = settings.order.map((id, at) => {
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
    const skipped: Decision["skipped"] = [];
    for (const { id, assess } of rungs) {
      const { status, choice } = await assess();
      if (choice) return { choice, skipped };
      skipped.push({ provider: id, reason: status.reason ?? status.state });
    }
    return { skipped };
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
