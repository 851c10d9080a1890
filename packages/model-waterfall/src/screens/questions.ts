// What the user is asked when a plan runs out or comes back. These are Pi's dialogs, so RPC has them.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { formatMoment } from "@pi-thrift/extension-kit";
import { countDown } from "@pi-thrift/quota/waits/countdown";

const WAIT_STATUS = "model-waterfall-wait";

export interface SpentQuestion {
  title: string;
  /** The names of the plan that is spent, and of the next if there is one. */
  from: string;
  to?: string;
  /** Undefined if no wait will help. */
  untilMs?: number;
}

export async function askWhenSpent(
  ctx: ExtensionContext,
  { title, from, to, untilMs }: SpentQuestion,
  signal: AbortSignal,
): Promise<"move" | "wait" | "stay"> {
  const move = to && `Continue on ${to}`;
  const wait = untilMs && `Wait until ${formatMoment(untilMs, Date.now())}`;
  const choices = [move || [], wait || [], `Stay on ${from}`].flat();
  const answer = (await ctx.ui.select(title, choices, { signal })) ?? "none";
  return answer === move ? "move" : answer === wait ? "wait" : "stay";
}

/** False if the user stops it. Pi gives no signal for Escape here, so the wait is a dialog. */
export async function waitForReset(
  ctx: ExtensionContext,
  name: string,
  untilMs: number,
  signal: AbortSignal,
): Promise<boolean> {
  const over = new AbortController();
  const either = AbortSignal.any([signal, over.signal]);
  const title = `Waiting for ${name} until ${formatMoment(untilMs, Date.now())}. The turn then goes on.`;
  const dialog = ctx.ui
    .select(title, ["Stop waiting"], { signal: either })
    .then(() => over.abort());
  await countDown(untilMs, {
    signal: either,
    show: (left) => ctx.ui.setStatus(WAIT_STATUS, left && `${name} resets in ${left}`),
  });
  const waited = !either.aborted;
  over.abort();
  await dialog;
  return waited;
}

export async function askToGoBack(
  ctx: ExtensionContext,
  { from, to }: { from: string; to: string },
  signal: AbortSignal,
): Promise<boolean> {
  const back = `Go back to ${to}`;
  const choices = [back, `Stay on ${from}`];
  return (await ctx.ui.select(`${to} has reset. Go back to it?`, choices, { signal })) === back;
}
