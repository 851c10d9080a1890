// How the rungs are read and one is chosen: order, manners, the cache and secrecy.
import { readFileSync } from "node:fs";
import { afterEach, describe, expect, it, vi } from "vitest";
import { until } from "../../src/index.ts";
import { createRig, modelOf } from "../../src/model-waterfall/in-process.ts";

const MINUTE = 60_000;
const never = () => new Promise(() => {});

async function chosen(rig, options) {
  const { decision, finished } = rig.check(options);
  await finished;
  return (await decision).choice?.model.provider;
}

function skip(ms) {
  vi.setSystemTime(Date.now() + ms);
}

afterEach(() => vi.useRealTimers());

describe("choosing", () => {
  it("takes the first rung that qualifies, and says why it skipped the others", async () => {
    await using rig = await createRig();
    rig.endpoints.anthropic.used = 95;
    rig.endpoints.openai.answer = { status: 503 };

    expect(await rig.check().decision).toMatchObject({
      choice: { model: { provider: "google-antigravity" }, quotaVariant: "gemini-4-argon-medium" },
      skipped: [
        { provider: "anthropic", reason: "weekly window 95% used" },
        { provider: "openai", reason: "the usage endpoint answered HTTP 503" },
      ],
    });
  });

  it("reads only the rungs in the order", async () => {
    await using rig = await createRig({ order: ["openai"] });

    expect(await chosen(rig)).toBe("openai");
    expect(rig.box.simulator.requests.map(({ path }) => path)).toEqual(["/usage/openai"]);
    expect([rig.muse.calls(), rig.agy.calls()]).toEqual([[], []]);
  });

  it("reads all rungs at once, and waits for a slower better one", async () => {
    await using rig = await createRig();
    rig.endpoints.anthropic.hold = () =>
      until(() => rig.endpoints.google.requests.filter(({ status }) => status).length === 3);

    expect(await chosen(rig)).toBe("anthropic");
  });

  it("does not wait for a lower rung", async () => {
    await using rig = await createRig();
    rig.endpoints.openai.hold = never;
    const session = new AbortController();
    const { decision, finished } = rig.check({ signal: session.signal });

    expect((await decision).choice.model.provider).toBe("anthropic");
    session.abort();
    expect((await finished)[1].reason).toBe("the session ended first");
  });

  it("gives up on a rung at its time limit, even while Pi renews the login", async () => {
    await using rig = await createRig({ order: ["anthropic", "free-pool"], timeoutSeconds: 1 });
    rig.models.push(modelOf("free-pool", "auto"));
    rig.deps.renew = never;

    expect(await rig.check().decision).toMatchObject({
      choice: { model: { provider: "free-pool", id: "auto" } },
      skipped: [{ reason: "no answer in 1 s" }],
    });
  });

  it("gives an endpoint five seconds unless the user says otherwise", async () => {
    await using rig = await createRig({ order: ["anthropic"], timeoutSeconds: undefined });
    rig.endpoints.anthropic.hold = never;

    expect((await rig.check().decision).skipped[0].reason).toBe("no answer in 5 s");
  });

  it("has no choice when the subscriptions are spent and the pool is off", async () => {
    await using rig = await createRig({ order: ["openai", "free-pool"] });
    rig.endpoints.openai.used = 100;

    const { choice, skipped } = await rig.check().decision;

    expect(choice).toBeUndefined();
    expect(skipped[1].reason).toContain('the pool "auto" is not on');
  });

  it("never takes, or reads for, a model that Pi reaches by an API key", async () => {
    await using rig = await createRig();
    rig.deps.access = () => "key";

    expect(await chosen(rig)).toBeUndefined();
    expect(rig.box.simulator.requests).toEqual([]);
  });

  it("drops a reading whose account changed before the choice", async () => {
    await using rig = await createRig({ order: ["anthropic", "openai"] });
    rig.endpoints.anthropic.used = 100;
    rig.endpoints.anthropic.hold = async () => {
      await until(() => rig.endpoints.openai.requests[0]?.status);
      rig.logins["openai-codex"] = { ...rig.logins["openai-codex"], access: "another" };
    };

    const { choice, skipped } = await rig.check().decision;

    expect([choice, skipped[1].reason]).toEqual([undefined, "the login changed during the read"]);
  });
});

describe("manners", () => {
  it("reads under our own name, plus the headers that Pi resolves for the login", async () => {
    await using rig = await createRig({ order: ["anthropic", "github-copilot"] });
    const resolved = { "X-Team": "blue", "User-Agent": "login/1", Authorization: "Bearer other" };
    rig.deps.renew = async (provider) => (provider === "anthropic" ? {} : { headers: resolved });

    await chosen(rig);

    expect(rig.endpoints.anthropic.requests).toMatchObject([
      { method: "GET", status: 200, headers: { "user-agent": "pi-thrift" } },
    ]);
    expect(rig.endpoints["github-copilot"].requests).toMatchObject([
      { status: 200, headers: { "user-agent": "pi-thrift login/1", "x-team": "blue" } },
    ]);
  });

  it("follows no redirect with a token", async () => {
    await using rig = await createRig({ order: ["anthropic"] });
    rig.endpoints.anthropic.answer = {
      status: 307,
      headers: { location: rig.endpoints.openai.url },
    };

    expect(await chosen(rig)).toBeUndefined();
    expect(rig.endpoints.openai.requests).toEqual([]);
  });

  it.each([
    [{ "retry-after": "0" }, 5],
    [{}, 5],
    [{ "retry-after": "1800" }, 30],
  ])("after a 429 with %j, asks no more for %i minutes", async (headers, minutes) => {
    await using rig = await createRig({ order: ["anthropic"] });
    const endpoint = rig.endpoints.anthropic;
    endpoint.answer = { status: 429, headers };
    const [report] = await rig.check().finished;
    endpoint.answer = undefined;

    expect(report).toMatchObject({ state: "unknown", reason: expect.stringContaining("429") });
    skip((minutes - 1) * MINUTE);
    expect([await chosen(rig), endpoint.requests.length]).toEqual([undefined, 1]);
    skip(MINUTE);
    expect([await chosen(rig), endpoint.requests.length]).toEqual(["anthropic", 2]);
  });

  it.each([
    ["rejects the token", (rig) => Object.assign(rig.endpoints.anthropic, { token: "x" })],
    ["echoes it as text", (rig, token) => answer(rig, token)],
    ["echoes it in a field", (rig, token) => answer(rig, { extra_usage: { is_enabled: token } })],
    ["echoes it as a name", (rig, token) => answer(rig, { limits: [limitNamed(`opus ${token}`)] })],
    [
      "cannot be sent it",
      (rig, token) => Object.assign(rig.logins.anthropic, { access: `${token}\nx` }),
    ],
    ["cannot renew it", (rig, token) => failRenewal(rig, token)],
  ])("keeps the token out of every report and file when the service %s", async (_name, arrange) => {
    await using rig = await createRig();
    arrange(rig, rig.logins.anthropic.access);

    const reports = await rig.check().finished;

    expect(reports.map(({ state }) => state)).toEqual(["unknown", "available", "available"]);
    expect(JSON.stringify(reports) + readFileSync(rig.cachePath, "utf8")).not.toContain("made-up");
  });

  function answer(rig, body) {
    rig.endpoints.anthropic.answer = { status: 200, body };
  }

  function failRenewal(rig, token) {
    rig.deps.renew = async (id) => (id === "anthropic" ? Promise.reject(new Error(token)) : {});
  }

  function limitNamed(display_name) {
    return { kind: "weekly_scoped", scope: { model: { display_name } } };
  }
});

describe("the cache", () => {
  it("serves another process for five minutes", async () => {
    await using rig = await createRig({ order: ["anthropic"] });
    await chosen(rig);
    rig.endpoints.anthropic.used = 100;

    skip(4 * MINUTE);
    expect([await chosen(rig), rig.endpoints.anthropic.requests.length]).toEqual(["anthropic", 1]);
    skip(MINUTE);
    expect([await chosen(rig), rig.endpoints.anthropic.requests.length]).toEqual([undefined, 2]);
  });

  it.each([
    ["a reading", undefined],
    ["a back-off", { status: 429 }],
  ])("drops %s when the account changes", async (_name, answer) => {
    await using rig = await createRig({ order: ["anthropic"] });
    Object.assign(rig.endpoints.anthropic, { used: 100, answer });
    await chosen(rig);

    Object.assign(rig.endpoints.anthropic, { used: 1, answer: undefined, token: "second" });
    Object.assign(rig.logins.anthropic, { access: "second", refresh: "second-refresh" });

    expect(await chosen(rig)).toBe("anthropic");
  });

  it("judges a cached reading by today's thinking level", async () => {
    await using rig = await createRig({ order: ["google"] });
    rig.endpoints.google.edit = (report) => delete report.models["gemini-4-argon-high"];
    expect(await chosen(rig)).toBe("google-antigravity");

    rig.level = "high";

    expect([await chosen(rig), rig.endpoints.google.requests.length]).toEqual([undefined, 3]);
  });

  it("is all that is used when reads are off", async () => {
    await using rig = await createRig();
    await chosen(rig, { order: ["openai"] });

    const { choice, skipped } = await rig.check({ noReads: "offline" }).decision;

    expect([choice.model.provider, skipped[0].reason]).toEqual(["openai", "offline"]);
    expect(rig.box.simulator.requests).toHaveLength(1);
  });

  it("does not stop a choice when it is damaged", async () => {
    await using rig = await createRig();
    rig.box.write(rig.cachePath, '{"version":1,');

    expect(await chosen(rig)).toBe("anthropic");
    expect(rig.cacheProblems).toEqual([expect.stringContaining("is damaged")]);
  });
});
