// Each HTTP rung's rules, against the simulator's usage endpoints.
import { copilotUsageUrl } from "@pi-thrift/model-waterfall/rungs/github-copilot";
import { describe, expect, it } from "vitest";
import { createRig, modelOf } from "../../src/model-waterfall/in-process.ts";

const ARGON = "gemini-argon-wtu-weekly";
const AHEAD = new Date(Date.now() + 86_400_000).toISOString();

/** The rung's state and reason, once the service's report has been through `edit`. */
async function outcome(id, edit, { settings = {}, prepare = () => {} } = {}) {
  await using rig = await createRig({ order: [id], rungs: { [id]: settings } });
  rig.endpoints[id].edit = edit;
  prepare(rig);
  const [{ state, reason }] = await rig.check().finished;
  return reason ? `${state}: ${reason}` : state;
}

const set = (fields) => (report) => Object.assign(report, fields);
const unchanged = () => {};

describe("the anthropic rung", () => {
  const flat = (fields) => set({ limits: undefined, ...fields });
  const window = (utilization, resets_at = AHEAD) => ({ utilization, resets_at });
  const scoped = (name, percent, surface = null) => {
    const scope = { model: name && { id: null, display_name: name }, surface };
    return { kind: "weekly_scoped", percent, resets_at: AHEAD, scope, is_active: false };
  };
  const adding = (limit) => (report) => report.limits.push(limit);

  it.each([
    ["flat keys alone", flat({}), /^available/],
    ["limits alone", set({ five_hour: null, seven_day: null }), /^available/],
    ["1.0, which is 1%", flat({ seven_day: window(1.0) }), /^available/],
    ["no 5-hour window", flat({ five_hour: null }), /^available/],
    ["windows not started", flat({ five_hour: window(0, null) }), /^available/],
    ["a spent 5-hour window", flat({ five_hour: window(95) }), /^exhausted: 5-hour/],
    ["a week spent in one form only", set({ seven_day: window(99) }), /^exhausted: weekly/],
    [
      "no all-models week",
      flat({ seven_day: null, seven_day_opus: window(1) }),
      /^unknown.*weekly/,
    ],
    ["a figure as text", flat({ seven_day: window("12") }), /^unknown/],
    ["a negative figure", flat({ five_hour: window(-1) }), /^unknown.*5-hour/],
    ["0% with a garbled reset", flat({ five_hour: window(0, "soon") }), /^unknown/],
    ["a reset that has passed", flat({ seven_day: window(5, new Date().toISOString()) }), /due/],
    ["a spent Opus week, flat", flat({ seven_day_opus: window(97) }), /^exhausted: Opus weekly/],
    ["a spent Opus week, listed", adding(scoped("Claude Opus 5", 97)), /^exhausted: Claude Opus/],
    ["a spent Sonnet week", flat({ seven_day_sonnet: window(100) }), /^available/],
    ["a spent Fable week", adding(scoped("Claude Fable 5", 100)), /^available/],
    ["a garbled Fable week", adding(scoped("Fable", "?")), /^available/],
    ["a spent week for all models", adding(scoped("All models", 97)), /^exhausted: weekly/],
    ["a spent week with no scope", adding(scoped(null, 97)), /^exhausted/],
    ["another product's spent week", adding(scoped(null, 97, "design")), /^available/],
    ["unrelated keys", set({ seven_day_oauth_apps: window(100), iguana: 7 }), /^available/],
    ["extra usage on", set({ extra_usage: { is_enabled: true } }), /^disabled: extra usage is on/],
    ["extra usage garbled", set({ extra_usage: { is_enabled: "yes" } }), /^unknown.*extra_usage/],
  ])("with %s", async (_name, edit, expected) => {
    expect(await outcome("anthropic", edit)).toMatch(expected);
  });

  it("is used with extra usage on once the user allows that", async () => {
    const edit = set({ extra_usage: { is_enabled: true } });

    expect(await outcome("anthropic", edit, { settings: { allowExtraUsage: true } })).toBe(
      "available",
    );
  });

  it("binds the family of the model that the user sets", async () => {
    const settings = { model: "claude-sonnet-5" };
    const prepare = (rig) => rig.models.push(modelOf("anthropic", settings.model));
    const spent = (key) => outcome("anthropic", set({ [key]: window(99) }), { settings, prepare });

    expect(await spent("seven_day_opus")).toBe("available");
    expect(await spent("seven_day_sonnet")).toMatch(/^exhausted: Sonnet/);
  });

  it("is disabled for a model that Pi does not have", async () => {
    expect(await outcome("anthropic", unchanged, { settings: { model: "claude-9" } })).toBe(
      "disabled: Pi has no model claude-9",
    );
  });
});

describe("the openai rung", () => {
  const limit = (fields) => (report) => Object.assign(report.rate_limit, fields);
  const window = (used_percent, limit_window_seconds, reset_at = Date.parse(AHEAD) / 1000) => ({
    used_percent,
    limit_window_seconds,
    reset_at,
  });
  const extra = (limit_name, rate_limit) =>
    set({ additional_rate_limits: [{ limit_name, rate_limit }] });

  it.each([
    ["one window", limit({ secondary_window: null }), /^available/],
    ["a weekly primary", limit({ primary_window: window(95, 604800) }), /^exhausted: weekly/],
    ["a monthly primary", limit({ primary_window: window(99, 2592000) }), /^exhausted: 30d/],
    ["a reset in ms", limit({ primary_window: window(5, 18000, Date.now()) }), /^unknown/],
    ["no windows", limit({ primary_window: null, secondary_window: null }), /^unknown/],
    ["no rate limit", set({ rate_limit: null }), /^unknown/],
    ["allowed false", limit({ allowed: false }), /^exhausted/],
    ["allowed and reached", limit({ allowed: true, limit_reached: true }), /^exhausted/],
    ["a spending cap", set({ spend_control: { reached: true } }), /^exhausted.*cap/],
    ["a new kind of block", set({ rate_limit_reached_type: { type: "novel" } }), /^exhausted/],
    ["another model blocked", extra("GPT-6.1-Sol-Spark", { allowed: false }), /^available/],
    ["this model blocked", extra("GPT-6.1-Sol", { allowed: false }), /^exhausted/],
    ["this model spent", extra("GPT-6.1-Sol", { primary_window: window(99, 18000) }), /Sol 5-hour/],
    ["an empty model limit", extra("GPT-6.1-Sol", null), /^available/],
    ["another account's report", set({ account_id: "other" }), /^unknown.*another account/],
  ])("with %s", async (_name, edit, expected) => {
    expect(await outcome("openai", edit)).toMatch(expected);
  });

  it.each([
    ["openai-codex", 1],
    ["openai", 0],
  ])("works with the %s login alone, with %i reads", async (provider, reads) => {
    await using rig = await createRig({ order: ["openai"] });
    rig.logins = { [provider]: rig.logins[provider] };

    expect((await rig.check().decision).choice.model.provider).toBe(provider);
    expect(rig.endpoints.openai.requests).toHaveLength(reads);
  });

  it("takes the Codex login over an API key", async () => {
    await using rig = await createRig({ order: ["openai"] });
    rig.logins.openai = { type: "api_key", key: "made-up" };

    expect((await rig.check().decision).choice.model.provider).toBe("openai-codex");
  });
});

describe("the kimi-coding rung", () => {
  const counts = (fields) => ({ limit: "100", resetTime: AHEAD, ...fields });

  it.each([
    ["room", unchanged, /^available/],
    ["no weekly counts", set({ usage: undefined }), /^available/],
    ["nothing used", set({ usage: counts({ remaining: "100" }) }), /^available/],
    [
      "spent counts and a ratio of 0",
      set({ usage: counts({ used: "100" }) }),
      /^exhausted: weekly/,
    ],
    [
      "a spent month",
      set({ usages: { limit_month_total: { used_ratio: 1, reset_time: AHEAD } } }),
      /^exhausted: monthly/,
    ],
    ["no figures", set({ usage: null, limits: null, usages: null }), /^unknown/],
  ])("with %s", async (_name, edit, expected) => {
    expect(await outcome("kimi-coding", edit)).toMatch(expected);
  });
});

describe("the opencode-go rung", () => {
  it("is spent when a window says that it is limited", async () => {
    const edit = (report) => Object.assign(report.usage.rolling, { status: "rate-limited" });

    expect(await outcome("opencode-go", unchanged)).toBe("available");
    expect(await outcome("opencode-go", edit)).toMatch(/^exhausted: rolling/);
  });

  it("takes a pay-per-use key for no plan", async () => {
    await using rig = await createRig({ order: ["opencode-go"] });
    rig.endpoints["opencode-go"].answer = { status: 403 };

    expect((await rig.check().decision).absent).toEqual(["opencode-go"]);
  });
});

describe("a rung whose quota cannot be read", () => {
  const key = { type: "api_key", key: "made-up" };
  const login = { type: "oauth", access: "a", refresh: "r" };

  it.each([
    ["xai", login, "", {}, "available"],
    ["xai", key, "", {}, "disabled"],
    ["meta", key, "", {}, "disabled"],
    ["zai", key, "https://api.z.ai/api/coding/paas/v4", {}, "available"],
    ["zai", key, "https://api.z.ai/api/paas/v4", {}, "disabled"],
    ["google-ai-ultra", login, "", {}, "available"],
    ["google-ai-ultra", login, "", { noFreeTerms: "never" }, "disabled"],
  ])("%s with %j at %j and %j is %s", async (id, credential, baseUrl, options, state) => {
    await using rig = await createRig({ order: [id] });
    rig.models.push({ ...modelOf(id, "m"), baseUrl });
    rig.logins[id] = credential;

    expect(await rig.check(options).finished).toMatchObject([{ state }]);
  });
});

describe("the google rung", () => {
  const bucket = (id, fields) => (report) => {
    const buckets = report.groups.flatMap((group) => group.buckets);
    Object.assign(
      buckets.find(({ bucketId }) => bucketId === id),
      fields,
    );
  };
  const spentVariant = (tier) => (report) => {
    report.models[`gemini-4-argon-${tier}`].quotaInfo.remainingFraction = 0;
  };

  it.each([
    ["all known and under", unchanged, /^available/],
    [
      "a project given as an object",
      set({ cloudaicompanionProject: { id: "project-1" } }),
      /^avai/,
    ],
    ["no project", set({ cloudaicompanionProject: undefined }), /^unknown.*Project/],
    ["a spent shared week", bucket("gemini-weekly", { remainingFraction: 0 }), /^available/],
    [
      "a spent shared week, and none of Argon's own",
      (report) => {
        bucket("gemini-weekly", { remainingFraction: 0 })(report);
        report.groups.splice(1, 1);
      },
      /^exhausted: weekly/,
    ],
    ["Argon spent", bucket("gemini-argon-wtu-weekly", { remainingFraction: 0 }), /^exhausted: Arg/],
    ["Argon withheld", (report) => report.groups.splice(1, 1), /^unknown.*Argon weekly.*"agy"/],
    ["a missing fraction", bucket(ARGON, { remainingFraction: undefined }), /^unknown/],
    ["a percentage for a fraction", bucket(ARGON, { remainingFraction: 70 }), /^unknown/],
    ["a disabled bucket", bucket(ARGON, { disabled: true }), /^unknown/],
    ["other makers' pool spent", bucket("3p-5h", { remainingFraction: 0 }), /^available/],
    ["no variants", set({ models: {} }), /^unknown.*medium variant/],
  ])("with %s", async (_name, edit, expected) => {
    expect(await outcome("google", edit)).toMatch(expected);
  });

  it.each([
    ["off", "low"],
    ["minimal", "low"],
    ["low", "low"],
    ["medium", "medium"],
    ["high", "high"],
    ["xhigh", "high"],
    ["max", "high"],
  ])("at thinking level %s binds the %s variant alone", async (level, tier) => {
    const prepare = (rig) => Object.assign(rig, { level });

    for (const spent of ["low", "medium", "high"]) {
      expect(await outcome("google", spentVariant(spent), { prepare })).toBe(
        spent === tier ? `exhausted: ${tier} variant window 100% used` : "available",
      );
    }
  });

  it("follows the model's own map of levels", async () => {
    const prepare = (rig) => Object.assign(rig.models[2], { thinkingLevelMap: { medium: "HIGH" } });

    expect(await outcome("google", spentVariant("high"), { prepare })).toMatch(/^exhausted: high/);
  });

  it.each(["google", "antigravity"])("finds the login under the name %s", async (provider) => {
    const prepare = (rig) => {
      rig.models.push(modelOf(provider, "antigravity-gemini-4-argon"));
      rig.logins = { [provider]: rig.logins["google-antigravity"] };
    };

    expect(await outcome("google", unchanged, { prepare })).toBe("available");
  });

  it("substitutes no other Google model", async () => {
    const prepare = (rig) => Object.assign(rig.models[2], { id: "gemini-4-argon" });

    expect(await outcome("google", unchanged, { prepare })).toMatch(/^disabled: Pi has no model/);
  });

  it("leaves Argon's week out for another model that the user sets", async () => {
    const settings = { model: "antigravity-gemini-4-flash" };
    const prepare = (rig) => Object.assign(rig.models[2], { id: settings.model });
    const edit = (report) => {
      bucket("gemini-argon-wtu-weekly", { remainingFraction: 0 })(report);
      report.models["gemini-4-flash"] = { quotaInfo: { remainingFraction: 1, resetTime: AHEAD } };
    };

    expect(await outcome("google", edit, { settings, prepare })).toBe("available");
  });

  it("names a problem with the account", async () => {
    const answer = {
      status: 403,
      body: { error: { details: [{ reason: "ACCOUNT_INELIGIBLE" }] } },
    };
    const prepare = (rig) => Object.assign(rig.endpoints.google, { answer });

    expect(await outcome("google", unchanged, { prepare })).toMatch(/403 \(ACCOUNT_INELIGIBLE\)/);
  });
});

describe("the github-copilot rung", () => {
  const premium = (fields) => (report) =>
    Object.assign(report.quota_snapshots.premium_interactions, fields);

  it.each([
    ["6% left", premium({ percent_remaining: 6 }), /^available/],
    ["5% left", premium({ percent_remaining: 5 }), /^exhausted: premium window 95%/],
    ["an overdraft", premium({ percent_remaining: -3, overage_permitted: true }), /103%/],
    ["a placeholder", premium({ entitlement: 0, percent_remaining: 100 }), /^unknown/],
    ["no limit", premium({ entitlement: 0, unlimited: true }), /^available/],
    ["no limit and no quota", premium({ unlimited: true, has_quota: false }), /^exhausted/],
    [
      "a date alone",
      set({ quota_reset_date_utc: undefined, quota_reset_date: AHEAD.slice(0, 10) }),
      /^available/,
    ],
    ["no premium allowance", set({ quota_snapshots: undefined }), /^unknown.*no premium/],
    ["no reset", set({ quota_reset_date_utc: undefined }), /^unknown: no reset/],
  ])("with %s", async (_name, edit, expected) => {
    expect(await outcome("github-copilot", edit)).toMatch(expected);
  });

  it.each([
    [undefined, "api.github.com"],
    ["acme.example", "api.acme.example"],
    ["https://acme.example/", "api.acme.example"],
  ])("for the enterprise %s has its address at %s", (enterprise, host) => {
    expect(copilotUsageUrl(enterprise)).toBe(`https://${host}/copilot_internal/user`);
  });
});
