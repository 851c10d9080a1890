// Waiting where the user can see it: the countdown, and the offer to wait longer.
import { DAY_MS, SECOND_MS } from "@pi-thrift/core";
import { formatDuration, formatMoment, plainLine } from "@pi-thrift/extension-kit";
import { warn } from "@pi-thrift/extension-kit/output";
import { countDown } from "@pi-thrift/quota/waits/countdown";
import { QUESTION_MS } from "../consent/billing-question.ts";
import type { PoolExtension } from "../extension.ts";
import type { RoutingDeps } from "../routing/deps.ts";
import { formatWhen } from "../routing/describe.ts";

export const STATUS_KEY = "free-pool";

/** `inSession`: whether this is the conversation's own request, which Escape cancels. */
export function visibleWaits(
  extension: PoolExtension,
  pool: string,
  inSession: boolean,
  signal: AbortSignal,
): Pick<RoutingDeps, "wait" | "offerToWait"> {
  /** Set once an offer has gone unanswered, after which none is made. */
  let ignored = false;
  return {
    async wait(untilMs, model) {
      const waitMs = untilMs - Date.now();
      if (extension.ctx && !extension.ctx.hasUI && waitMs >= SECOND_MS) {
        warn(extension.ctx, `Pool ${pool}: waiting ${formatDuration(waitMs)} for ${model}`);
      }
      await countDown(untilMs, {
        signal,
        show(left) {
          const { ctx } = extension;
          if (!ctx?.hasUI) return;
          if (inSession && ctx.mode === "tui") {
            ctx.ui.setWorkingMessage(
              left && plainLine(`Waiting ${left} for ${model} (Esc cancels)`),
            );
          } else ctx.ui.setStatus(STATUS_KEY, left && `pool in ${left}`);
        },
      });
    },
    async offerToWait({ untilMs, model, cause, guessed }) {
      const now = Date.now();
      if (!extension.ctx?.hasUI || !inSession || ignored || untilMs - now > DAY_MS) return false;
      const unanswered = AbortSignal.timeout(Math.ceil(Math.min(QUESTION_MS, untilMs - now)));
      const when = formatWhen(untilMs, now);
      const [question, fact] = guessed
        ? [
            "Keep trying until it works?",
            `${model} has not said when it is back (${cause}). The next try is ${when}`,
          ]
        : [`Wait until ${formatMoment(untilMs, now)}?`, `${model} is back ${when} (${cause})`];
      const accepted = await extension.ctx.ui.confirm(
        `No member of pool "${pool}" is ready. ${question}`,
        plainLine(`${fact}. Esc cancels the wait at any time.`),
        { signal: AbortSignal.any([signal, unanswered]) },
      );
      ignored = unanswered.aborted;
      // Capacity that returns while the question is open has answered it. A guess has not.
      return accepted || (!guessed && unanswered.aborted && untilMs - now <= QUESTION_MS);
    },
  };
}
