// Waits for a model that is down, where the user can see it.
import { setTimeout as sleep } from "node:timers/promises";
import type { Api, Model } from "@mariozechner/pi-ai";
import { find } from "@pi-thrift/core/contracts";
import { modelName } from "@pi-thrift/core/models";
import { formatDuration, formatMoment } from "@pi-thrift/extension-kit/format";
import { plainLine } from "@pi-thrift/extension-kit/text";
import type { Run } from "../run/run.ts";
import { type Failure, retryAt } from "./failure.ts";
import { isPool } from "./roles.ts";

const LONG_WAIT_MS = 10 * 60_000;
const TICK_MS = 500;

export interface Outage {
  wait(failure: Failure, why: string): Promise<void>;
  /** The model has answered. */
  end(): void;
}

export function trackOutage(run: Run, model: Model<Api>): Outage {
  const name = modelName(model);
  const readyAt = (): number | undefined =>
    find(run.pi.events, "capacity")?.readiness(name, Date.now())?.readyAtMs;
  let failures = 0;
  let waitedMs = 0;
  let pushed = false;

  async function countDown(untilMs: number, stated: boolean): Promise<void> {
    // The wall clock covers a laptop that sleeps; elapsed time covers a clock that is set back.
    const endsAt = performance.now() + untilMs - Date.now();
    const leftMs = (): number => Math.min(untilMs - Date.now(), endsAt + 1 - performance.now());
    for (let left = leftMs(); left > 0; left = leftMs()) {
      run.display.waiting(`Waiting ${formatDuration(left)} for ${name}`);
      await sleep(Math.min(left, TICK_MS), undefined, { signal: run.signal });
      if (stated && (readyAt() ?? untilMs) <= Date.now()) return;
    }
  }

  return {
    async wait(failure, why) {
      failures++;
      if (failure === "interrupted" && failures <= 2) return;
      const [now, readyAtMs] = [Date.now(), readyAt()];
      const untilMs = retryAt(readyAtMs, failures, now);
      const news = `Waiting ${formatDuration(untilMs - now)} for ${name}, until ${formatMoment(untilMs, now)}.`;
      // A pool reports on its members itself.
      const cause = isPool(model) ? "No member is ready." : plainLine(why, 200);
      run.display.note(failures === 1 ? `${news} ${cause}` : news);
      if (!pushed && waitedMs + untilMs - now >= LONG_WAIT_MS) {
        pushed = true;
        void run.phone.push("waiting", "The build is waiting", `${news} It will go on by itself.`);
      }
      try {
        await countDown(untilMs, untilMs === readyAtMs);
      } finally {
        const ms = Math.max(0, Date.now() - now);
        waitedMs += ms;
        run.display.waiting(undefined);
        run.record({ type: "waited", ms });
      }
    },
    end() {
      [failures, waitedMs, pushed] = [0, 0, false];
    },
  };
}
