/** Real time plus whatever a test has skipped. */
export interface Clock {
  now(): number;
  advance(ms: number): void;
  /** Calls back with the total skipped, so that another process can keep in step. */
  onAdvance(listener: (skippedMs: number) => void): void;
}

export function createClock(source: () => number = Date.now): Clock {
  let skippedMs = 0;
  const listeners: ((skippedMs: number) => void)[] = [];
  return {
    now: () => source() + skippedMs,
    advance(ms) {
      skippedMs += ms;
      for (const listener of listeners) listener(skippedMs);
    },
    onAdvance(listener) {
      listeners.push(listener);
    },
  };
}
