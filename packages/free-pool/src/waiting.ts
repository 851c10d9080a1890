// Waiting where the user can see it: the countdown, and the offer to wait longer.
import { setTimeout as sleep } from "node:timers/promises";
import { DAY_MS, MINUTE_MS, SECOND_MS } from "@pi-thrift/core/time";
import { formatDuration, formatMoment } from "@pi-thrift/extension-kit/format";
import { warn } from "@pi-thrift/extension-kit/output";
import { plainLine } from "@pi-thrift/extension-kit/text";
import type { Host } from "./host.ts";
import { when } from "./words.ts";

const STATUS_KEY = "free-pool";
/** A question that nobody answers for this long had nobody there to ask. */
export const QUESTION_MS = 2 * MINUTE_MS;

interface Waiter {
  host: Host;
  pool: string;
  /** Whether this is the conversation's own request, which Escape cancels. */
  inSession: boolean;
  unattended: boolean;
  signal: AbortSignal;
  /** Set once an offer has gone unanswered, after which none is made. */
  ignored?: boolean;
}

function show({ host: { ctx }, inSession }: Waiter, leftMs?: number, model?: string): void {
  if (!ctx?.hasUI) return;
  const left = leftMs === undefined ? undefined : formatDuration(leftMs);
  if (inSession && ctx.mode === "tui") {
    ctx.ui.setWorkingMessage(left && plainLine(`Waiting ${left} for ${model} (Esc cancels)`));
  } else ctx.ui.setStatus(STATUS_KEY, left && `pool in ${left}`);
}

/** Ends by the wall clock or by elapsed time, whichever is first: a laptop sleeps, a clock is reset. */
export async function countDown(waiter: Waiter, untilMs: number, model: string): Promise<void> {
  const { host, pool } = waiter;
  const signal = AbortSignal.any([waiter.signal, host.closed]);
  const endsAt = performance.now() + untilMs - Date.now();
  const leftMs = (): number => Math.min(untilMs - Date.now(), endsAt + 1 - performance.now());
  if (host.ctx && !host.ctx.hasUI && leftMs() >= SECOND_MS) {
    warn(host.ctx, `Pool ${pool}: waiting ${formatDuration(leftMs())} for ${model}`);
  }
  for (let left = leftMs(); left > 0 && !signal.aborted; left = leftMs()) {
    show(waiter, left, model);
    await sleep(left % SECOND_MS || SECOND_MS, undefined, { signal }).catch(() => {});
  }
  show(waiter);
}

export async function offerToWait(
  waiter: Waiter,
  untilMs: number,
  model: string,
  cause: string,
): Promise<boolean> {
  const { host, pool, inSession, signal, ignored } = waiter;
  const now = Date.now();
  const userIsThere = inSession && !ignored && !waiter.unattended;
  if (!host.ctx?.hasUI || !userIsThere || untilMs - now > DAY_MS) return false;
  const unanswered = AbortSignal.timeout(Math.ceil(Math.min(QUESTION_MS, untilMs - now)));
  const accepted = await host.ctx.ui.confirm(
    `No member of pool "${pool}" is ready. Wait until ${formatMoment(untilMs, now)}?`,
    plainLine(
      `${model} is back ${when(untilMs, now)} (${cause}). Esc cancels the wait at any time.`,
    ),
    { signal: AbortSignal.any([signal, host.closed, unanswered]) },
  );
  waiter.ignored = unanswered.aborted;
  // Capacity that returns while the question is open has answered it.
  return accepted || (unanswered.aborted && untilMs - now <= QUESTION_MS);
}
