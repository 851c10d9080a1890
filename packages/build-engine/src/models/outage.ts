// Waits for a model that is down, where the user can see it.
import type { Api, Model } from "@mariozechner/pi-ai";
import { find, isPool, MINUTE_MS, modelName } from "@pi-thrift/core";
import { formatDuration, formatMoment, plainLine } from "@pi-thrift/extension-kit";
import { countDown } from "@pi-thrift/quota/waits/countdown";
import type { RoleDeps } from "./deps.ts";
import { type Failure, retryAt } from "./failure.ts";

const LONG_WAIT_MS = 10 * MINUTE_MS;
const PROMPT_RETRIES = 2;

export interface OutageTracker {
  /** Since the model last answered. */
  failures: number;
  waitedMs: number;
  wait(failure: Failure): Promise<void>;
  /** The model has answered. */
  end(): void;
}

export function trackOutage(run: RoleDeps, model: Model<Api>): OutageTracker {
  const { signal, display } = run;
  const name = modelName(model);
  const isHeld = (): boolean =>
    (find(run.pi.events, "capacity")?.readiness(name, Date.now())?.readyAtMs ?? 0) > Date.now();
  let pushed = false;

  return {
    failures: 0,
    waitedMs: 0,
    async wait(failure) {
      const repeats = this.failures++;
      if (failure.action === "retry" && repeats < PROMPT_RETRIES) return;
      const now = Date.now();
      const untilMs = retryAt(failure, repeats, now);
      // Readiness is for the smallest request, so only a change in it says anything of this one.
      const held = isPool(model) && isHeld();
      const news = `Waiting ${formatDuration(untilMs - now)} for ${name}, until ${formatMoment(untilMs, now)}.`;
      // A pool reports on its members itself.
      const cause = isPool(model) ? "No member is ready." : plainLine(failure.why, 200);
      display.note(repeats === 0 ? `${news} ${cause}` : news);
      if (!pushed && this.waitedMs + untilMs - now >= LONG_WAIT_MS) {
        pushed = true;
        void run.phone.push("waiting", "The build is waiting", `${news} It will go on by itself.`);
      }
      await countDown(untilMs, {
        signal,
        show: (left) => display.waiting(left && `Waiting ${left} for ${name}`),
        isOver: () => held && !isHeld(),
      });
      const ms = Math.max(0, Date.now() - now);
      this.waitedMs += ms;
      run.record({ type: "waited", ms });
      signal.throwIfAborted();
    },
    end() {
      [this.failures, this.waitedMs, pushed] = [0, 0, false];
    },
  };
}
