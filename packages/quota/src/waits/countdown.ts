// A wait that the user can watch and cancel.
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND_MS } from "@pi-thrift/core";
import { formatDuration } from "@pi-thrift/extension-kit";

export interface Countdown {
  /** Ends the wait, with no error. */
  signal?: AbortSignal;
  /** Gets the time left, such as "9m 38s", once a second, and nothing when the wait is over. */
  show(left?: string): void;
  /** Asked once a second whether the reason to wait has gone. */
  isOver?(): boolean;
}

/** Ends by the wall clock or by elapsed time, whichever is first: a laptop sleeps, a clock is reset. */
export async function countDown(untilMs: number, countdown: Countdown): Promise<void> {
  const { signal, show, isOver } = countdown;
  const endsAt = performance.now() + untilMs - Date.now();
  const leftMs = (): number => Math.min(untilMs - Date.now(), endsAt + 1 - performance.now());
  for (let left = leftMs(); left > 0 && !signal?.aborted; left = leftMs()) {
    show(formatDuration(left));
    await sleep(left % SECOND_MS || SECOND_MS, undefined, { signal }).catch(() => {});
    if (isOver?.()) break;
  }
  show();
}
