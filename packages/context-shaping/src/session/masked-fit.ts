// A request is masked after it is fitted, and a placeholder can be longer than the secret.
import type { Message } from "@mariozechner/pi-ai";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { maskRequest } from "@pi-thrift/secrets/session";
import type { Count } from "../counting/counter.ts";
import type { Fit, Fitter } from "../shaping/fitter.ts";

/** Each refit leaves a margin, so that few are needed. */
const REFIT_SHARE = 0.95;

type Counter = () => Promise<Count>;

async function addedTokens(
  ctx: ExtensionContext,
  messages: Message[],
  counter: Counter,
): Promise<number> {
  const masked = (await maskRequest(ctx, messages)).messages;
  let tokens = 0;
  for (const [at, message] of messages.entries()) {
    const [before, after] = [JSON.stringify(message), JSON.stringify(masked[at])];
    if (before === after) continue;
    const count = await counter();
    tokens += count(after) - count(before);
  }
  return tokens;
}

/** Fits smaller until the request is within its budget once masked. Its sizes include the growth. */
export function withRoomForMasking(
  fitter: Fitter,
  ctx: ExtensionContext,
  counter: Counter,
): Fitter {
  return async (job) => {
    for (let { budgetTokens } = job; ; ) {
      const exactAboveTokens = Math.min(job.exactAboveTokens, budgetTokens);
      const fit: Fit = await fitter({ ...job, budgetTokens, exactAboveTokens });
      if (fit.kind === "too-large") return fit;
      const added = await addedTokens(ctx, fit.messages, counter);
      const countedTokens = fit.countedTokens && fit.countedTokens + added;
      const estimateTokens = fit.estimateTokens + Math.ceil(Math.max(0, added) * job.ratio);
      if (added <= 0 || estimateTokens <= job.budgetTokens)
        return { ...fit, countedTokens, estimateTokens };
      const share = (job.budgetTokens / estimateTokens) * REFIT_SHARE;
      budgetTokens = Math.floor(Math.min(budgetTokens, fit.estimateTokens) * share);
    }
  };
}
