// Waits for a model that is down, where the user can see it, and gives up on one that stays down.
import type { Api, Model } from "@mariozechner/pi-ai";
import { find, HOUR_MS, isPool, MINUTE_MS, modelName } from "@pi-thrift/core";
import { formatDuration, formatMoment, plainLine } from "@pi-thrift/extension-kit";
import { countDown } from "@pi-thrift/quota/waits/countdown";
import { LOSSES } from "@pi-thrift/replies/judge/losses";
import { Stuck } from "../errors.ts";
import type { ModelDeps, RoleEvent } from "./deps.ts";
import { type Failure, retryAt } from "./failure.ts";

const LONG_WAIT_MS = 10 * MINUTE_MS;
const PROMPT_RETRIES = 2;
/** Each of these spends a request, and waiting does not make a model reply better. */
const MAX_BAD_REPLIES = 6;
/** Longer than any daily limit lasts. */
const MAX_OUTAGE_MS = 26 * HOUR_MS;
/** For failures that name no time to come back. */
const MAX_FAILURES = 30;

export interface Retries {
  /** Since the model last answered. */
  failures: number;
  waitedMs: number;
  /** Resolves when it is time to try again. Throws `Stuck` if that is no use. */
  wait(failure: Failure): Promise<void>;
  /** The model has answered. */
  end(): void;
}

/** Outside a pool, a lost reply is known only by its words. */
function isLoop({ why }: Failure): boolean {
  return why.includes(LOSSES["repeated-call"].fact);
}

export function trackRetries(
  { pi, signal }: ModelDeps,
  model: Model<Api>,
  onEvent: (event: RoleEvent) => void,
): Retries {
  const name = modelName(model);
  const isHeld = (): boolean =>
    (find(pi.events, "capacity")?.readiness(name, Date.now())?.readyAtMs ?? 0) > Date.now();
  let [badReplies, untimed, pushed] = [0, 0, false];

  return {
    failures: 0,
    waitedMs: 0,
    async wait(failure) {
      const repeats = this.failures++;
      if (failure.action === "retry") badReplies++;
      if (!failure.readyAtMs && failure.refusal?.kind !== "daily-quota") untimed++;
      if (badReplies > MAX_BAD_REPLIES || untimed > MAX_FAILURES || this.waitedMs > MAX_OUTAGE_MS) {
        const why = plainLine(failure.why, 300);
        throw new Stuck(`${name} has failed ${this.failures} times in a row: ${why}`);
      }
      if (failure.action === "retry" && repeats < PROMPT_RETRIES) return;
      // No wait gets a model out of a loop, and a person's hint may.
      if (!isPool(model) && isLoop(failure)) throw new Stuck(plainLine(failure.why, 300));
      const now = Date.now();
      const untilMs = retryAt(failure, repeats, now);
      // Readiness is for the smallest request, so only a change in it says anything of this one.
      const held = isPool(model) && isHeld();
      const news = `Waiting ${formatDuration(untilMs - now)} for ${name}, until ${formatMoment(untilMs, now)}.`;
      // A pool reports on its members itself.
      const cause = isPool(model) ? "No member is ready." : plainLine(failure.why, 200);
      const long = !pushed && this.waitedMs + untilMs - now >= LONG_WAIT_MS;
      pushed ||= long;
      onEvent({ type: "outage", text: repeats === 0 && !long ? `${news} ${cause}` : news, long });
      await countDown(untilMs, {
        signal,
        show: (left) => onEvent({ type: "waiting", text: left && `Waiting ${left} for ${name}` }),
        isOver: () => held && !isHeld(),
      });
      const ms = Math.max(0, Date.now() - now);
      this.waitedMs += ms;
      onEvent({ type: "waited", ms });
      signal.throwIfAborted();
    },
    end() {
      [this.failures, this.waitedMs, badReplies, untimed, pushed] = [0, 0, 0, 0, false];
    },
  };
}
