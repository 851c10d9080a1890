// The ways that services count use. Each meter keeps a separate count for every key.

export interface Meter {
  limit: number;
  used(key: string, now: number): number;
  add(key: string, amount: number, now: number): void;
  /** How long until `amount` more would pass. */
  waitMs(key: string, amount: number, now: number): number;
}

/** Refills continuously: the whole limit in one window. */
export function refilling(limit: number, windowMs: number): Meter {
  const levels = new Map<string, { used: number; atMs: number }>();
  const meter: Meter = {
    limit,
    used(key, now) {
      const level = levels.get(key);
      return level ? Math.max(0, level.used - ((now - level.atMs) * meter.limit) / windowMs) : 0;
    },
    add(key, amount, now) {
      levels.set(key, { used: meter.used(key, now) + amount, atMs: now });
    },
    waitMs: (key, amount, now) =>
      Math.max(0, ((meter.used(key, now) + amount - meter.limit) * windowMs) / meter.limit),
  };
  return meter;
}

/** Each use counts until the time that `expiry` gives for it. */
function expiring(limit: number, expiry: (now: number) => number): Meter {
  const uses = new Map<string, { amount: number; untilMs: number }[]>();
  const live = (key: string, now: number): { amount: number; untilMs: number }[] =>
    (uses.get(key) ?? []).filter((use) => use.untilMs > now);
  const meter: Meter = {
    limit,
    used: (key, now) => live(key, now).reduce((total, use) => total + use.amount, 0),
    add(key, amount, now) {
      uses.set(key, [...live(key, now), { amount, untilMs: expiry(now) }]);
    },
    waitMs(key, amount, now) {
      let excess = meter.used(key, now) + amount - meter.limit;
      if (excess <= 0) return 0;
      for (const use of live(key, now)) {
        excess -= use.amount;
        if (excess <= 0) return use.untilMs - now;
      }
      return expiry(now) - now;
    },
  };
  return meter;
}

/** Counts the window that ends now. */
export function sliding(limit: number, windowMs: number): Meter {
  return expiring(limit, (now) => now + windowMs);
}

/** Starts again on the clock, `offsetMs` after each whole window in UTC. */
export function fixed(limit: number, windowMs: number, offsetMs = 0): Meter {
  return expiring(limit, (now) => now - ((now - offsetMs) % windowMs) + windowMs);
}

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;
