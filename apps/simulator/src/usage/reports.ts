// What each subscription reports, in its own shape and units, with `used` percent of its week gone.
// Its other windows are lightly used.

const HOUR_MS = 3_600_000;
const LIGHT = 12;

const soon = (now: number): number => now + 3 * HOUR_MS;
const later = (now: number): number => now + 76 * HOUR_MS;
const iso = (ms: number): string => new Date(ms).toISOString();
const left = (used: number): number => (100 - used) / 100;

export const OPENAI_ACCOUNT = "account-1";
export const GOOGLE_PROJECT = "project-1";

export function anthropicReport(used: number, now: number): object {
  // Microseconds and an offset, as the service writes them.
  const stamp = (ms: number): string => iso(ms).replace("Z", "000+00:00");
  const limit = (kind: string, percent: number, resetMs: number): object => ({
    kind,
    percent,
    resets_at: stamp(resetMs),
    scope: null,
    is_active: false,
  });
  return {
    five_hour: { utilization: LIGHT, resets_at: stamp(soon(now)) },
    seven_day: { utilization: used, resets_at: stamp(later(now)) },
    seven_day_opus: null,
    seven_day_sonnet: null,
    limits: [limit("session", LIGHT, soon(now)), limit("weekly_all", used, later(now))],
    extra_usage: { is_enabled: false, monthly_limit: null },
  };
}

export function openaiReport(used: number, now: number): object {
  const window = (percent: number, hours: number, resetMs: number): object => ({
    used_percent: percent,
    limit_window_seconds: hours * 3600,
    reset_after_seconds: Math.round((resetMs - now) / 1000),
    reset_at: Math.round(resetMs / 1000),
  });
  return {
    plan_type: "pro",
    rate_limit: {
      allowed: used < 100,
      limit_reached: used >= 100,
      primary_window: window(LIGHT, 5, soon(now)),
      secondary_window: window(used, 168, later(now)),
    },
    additional_rate_limits: null,
    spend_control: { reached: false },
    rate_limit_reached_type: null,
  };
}

type Bucket = [id: string, remaining: number, reset: string];

function googleGroups(used: number, now: number): Bucket[][] {
  return [
    [
      ["gemini-5h", left(LIGHT), iso(soon(now))],
      ["gemini-weekly", left(used), iso(later(now))],
    ],
    [["gemini-argon-wtu-weekly", left(LIGHT), iso(later(now))]],
    [
      ["3p-5h", left(LIGHT), iso(soon(now))],
      ["3p-weekly", left(LIGHT), iso(later(now))],
    ],
  ];
}

/** The fields of all three methods; each answers with its own. */
export function googleReport(used: number, now: number): object {
  const quotaInfo = (): object => ({ remainingFraction: left(LIGHT), resetTime: iso(soon(now)) });
  const tiers = ["low", "medium", "high"];
  return {
    cloudaicompanionProject: GOOGLE_PROJECT,
    groups: googleGroups(used, now).map((group) => ({
      buckets: group.map(([bucketId, remainingFraction, resetTime]) => ({
        bucketId,
        remainingFraction,
        resetTime,
      })),
    })),
    models: Object.fromEntries(
      tiers.map((tier) => [`gemini-4-argon-${tier}`, { quotaInfo: quotaInfo() }]),
    ),
  };
}

export function agyReport(used: number, now: number): object {
  const groups = googleGroups(used, now).map((group) => ({
    buckets: group.map(([id, remaining_fraction, reset_time]) => ({
      id,
      remaining_fraction,
      reset_time,
    })),
  }));
  return { status: "SUCCESS", conversation_id: "", command: { name: "usage", data: { groups } } };
}

export function museReport(used: number, now: number): object {
  const allowance = {
    asOfMs: now,
    window: { usedPercent: LIGHT, resetsAtMs: soon(now) },
    weekly: { usedPercent: used, resetsAtMs: later(now) },
  };
  return { schemaVersion: 1, reason: null, hint: null, allowance };
}

export function copilotReport(used: number, now: number): object {
  const premium_interactions = {
    entitlement: 300,
    remaining: 3 * (100 - used),
    percent_remaining: 100 - used,
    unlimited: false,
    quota_reset_at: 0,
  };
  return { quota_reset_date_utc: iso(later(now)), quota_snapshots: { premium_interactions } };
}

export function kimiReport(used: number, now: number): object {
  // Counts are strings, and are left out when they are zero.
  const counts = (spent: number, resetMs: number): object => ({
    limit: "100",
    used: spent ? String(spent) : undefined,
    remaining: spent < 100 ? String(100 - spent) : undefined,
    resetTime: iso(resetMs),
  });
  const window = { duration: 300, timeUnit: "TIME_UNIT_MINUTE" };
  return {
    usage: counts(used, later(now)),
    limits: [{ window, detail: counts(LIGHT, soon(now)) }],
    usages: { limit_7d: { used_ratio: 0, reset_time: iso(later(now)) } },
  };
}

export function opencodeReport(used: number, now: number): object {
  const window = (percent: number, resetMs: number): object => ({
    status: percent < 100 ? "ok" : "rate-limited",
    percent,
    resetsAt: iso(resetMs),
  });
  const [rolling, monthly] = [window(LIGHT, soon(now)), window(LIGHT, later(now))];
  return { usage: { rolling, weekly: window(used, later(now)), monthly } };
}
