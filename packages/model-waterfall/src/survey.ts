// Reads every rung at once, and decides as soon as the best remaining one is known.
import { UserError } from "@pi-thrift/core/errors";
import { Disabled } from "./quota/errors.ts";
import { judge } from "./quota/judge.ts";
import { createReader, type ReaderOptions } from "./quota/reader.ts";
import { RUNGS } from "./rungs/index.ts";
import type { AnyModel, Host } from "./rungs/rung.ts";
import type { RungId, WaterfallSettings } from "./settings.ts";
import type { RungReport, Snapshot } from "./snapshot.ts";

export interface Choice {
  model: AnyModel;
  quotaVariant?: string;
}

export interface Decision {
  choice?: Choice;
  skipped: Snapshot["skipped"];
}

export interface Survey {
  decision: Promise<Decision>;
  /** Lower rungs are read to the end too, for the screen and the cache. */
  finished: Promise<RungReport[]>;
}

export interface SurveyOptions extends ReaderOptions {
  /** Called at the start, and whenever a rung's state is learned. */
  onReports?(reports: RungReport[]): void;
}

interface Assessment {
  verdict: Omit<RungReport, "provider" | "model">;
  choice?: Choice;
}

function failure(error: unknown): Assessment {
  // Only our own messages are known to hold no token.
  const reason = error instanceof UserError ? error.message : "its usage could not be read";
  return { verdict: { state: error instanceof Disabled ? "disabled" : "unknown", reason } };
}

export function survey(settings: WaterfallSettings, host: Host, options: SurveyOptions): Survey {
  const reader = createReader(options, settings.timeoutSeconds);
  const name = (id: RungId): Pick<RungReport, "provider" | "model"> => ({
    provider: id,
    model: settings.rungs[id].model ?? "",
  });
  let reports = settings.order.map(
    (id): RungReport => ({ ...name(id), state: "unknown", reason: "still being read" }),
  );

  /** Gives a function, since the time, the login and the thinking level can change after a read. */
  async function read(id: RungId): Promise<() => Assessment> {
    const source = RUNGS[id](settings.rungs, host).quota?.source;
    const reading = source && (await reader.read(id, source));
    return () => {
      const { model, quota } = RUNGS[id](settings.rungs, host);
      if (!quota || !reading) return { verdict: { state: "available" }, choice: { model } };
      if (!reading.isFor(quota.source)) throw new UserError("the login changed during the read");
      const binding = quota.bind(reading.usage);
      const verdict = judge(binding, reading.readAtMs, settings.threshold, Date.now());
      if (verdict.state !== "available") return { verdict };
      return { verdict, choice: { model, quotaVariant: binding.variant } };
    };
  }

  const rungs = settings.order.map((id, at) => {
    const reading = read(id);
    async function assess(): Promise<Assessment> {
      const assessment = await reading.then((assessNow) => assessNow()).catch(failure);
      reports = reports.with(at, { ...name(id), ...assessment.verdict });
      options.onReports?.(reports);
      return assessment;
    }
    return { id, assess, landed: assess() };
  });

  async function decide(): Promise<Decision> {
    const skipped: Decision["skipped"] = [];
    for (const { id, assess } of rungs) {
      const { verdict, choice } = await assess();
      if (choice) return { choice, skipped };
      skipped.push({ provider: id, reason: verdict.reason ?? verdict.state });
    }
    return { skipped };
  }

  async function finish(decision: Promise<Decision>): Promise<RungReport[]> {
    // Saving loads libraries and takes a lock, so it waits until the choice has been acted on.
    await decision;
    await new Promise(setImmediate);
    await Promise.all(rungs.map(({ id, landed }) => landed.then(() => reader.save(id))));
    return reports;
  }

  options.onReports?.(reports);
  const decision = decide();
  return { decision, finished: finish(decision) };
}
