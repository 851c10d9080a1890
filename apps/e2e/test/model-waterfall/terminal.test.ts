// The switch, and the cases where it must not happen, in the real Pi.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { createSandbox, hasProgram, until } from "../../src/index.ts";
import { OBSERVER, observe, switches } from "../../src/model-waterfall/observations.ts";
import { subscribe, THIRD_PARTY_LOGINS } from "../../src/model-waterfall/subscriptions.ts";

const DEFAULT = "sim-plain/a";
const PI_SETTINGS = { quietStartup: true, defaultProvider: "sim-plain", defaultModel: "a" };
const READY = "(auto)";

async function signedIn(used, file, { extensions = [], settings = {} } = {}) {
  const box = await createSandbox({
    extensions: [OBSERVER, THIRD_PARTY_LOGINS, "model-waterfall", ...extensions],
    settings: { "settings.json": PI_SETTINGS, ...settings },
    cli: process.env.PI_CLI,
  });
  return Object.assign(box, subscribe(box, used, file));
}

const usageRequests = (box) => box.simulator.requests.filter(({ path }) => /^.usage/.test(path));
const selected = (box) => switches(box).map((each) => each.selected);
const unwrapped = (screen) => screen.replace(/\s+/g, " ");

async function pick(terminal, model) {
  await terminal.type(`/model ${model}`);
  // An Enter may only accept a completion.
  await until(async () => {
    await terminal.press("Enter");
    return (await terminal.screen()).includes("Model: ");
  });
}

/** Starts Pi with the first rung's answer held back, until the returned function is called. */
async function startHeld(box, service = "anthropic") {
  const { promise, resolve } = Promise.withResolvers();
  box.endpoints[service].hold = () => promise;
  const terminal = await box.terminal();
  await until(() => box.endpoints[service].requests.length > 0);
  await terminal.waitFor(READY);
  return [terminal, resolve];
}

describe.runIf(hasProgram("tmux"))("the waterfall in a terminal", () => {
  it("switches this session alone, says why, and chooses again at /new", async () => {
    await using box = await signedIn({ anthropic: 97, openai: 44, google: 10 }, { footer: true });
    const terminal = await box.terminal([], { rows: 45 });

    const screen = await terminal.waitFor("Waterfall: started on openai/gpt-6.1-sol.");
    expect(screen).toMatch(/Skipped anthropic: weekly window 97% used, resets \d/);
    await terminal.waitFor("↓ openai 44%");
    const cache = join(box.agentDir, "pi-thrift/waterfall-readings.json");
    await until(() => globSync(cache).length && readFileSync(cache, "utf8").includes('"google"'));

    await terminal.submit("/waterfall");
    const page = await terminal.waitFor("Esc close");
    expect(page).toMatch(/anthropic exhausted .* read \d.* ago/);
    expect(page).toMatch(/openai available[^●]*weekly +█+░+ +44% resets/);
    await terminal.press("Escape");
    await until(async () => !(await terminal.screen()).includes("Esc close"));

    await terminal.submit("/new");
    await until(() => selected(box).length === 2);
    const { snapshot, model } = await observe(box, terminal);
    expect(model).toBe("openai/gpt-6.1-sol");
    expect(snapshot).toMatchObject({
      version: 1,
      physical: { provider: "openai", id: "gpt-6.1-sol", thinkingLevel: "medium" },
      skipped: [{ provider: "anthropic", reason: "weekly window 97% used" }],
      rungs: [{ state: "exhausted" }, { state: "available" }, { state: "available" }],
    });
    expect(usageRequests(box)).toHaveLength(5);
    expect(box.endpoints.google.requests[0].headers["x-login-header"]).toBe("from the login");

    // The turn goes out with the openai login; the codex token only ever reads quota.
    await terminal.submit("Hello");
    const turn = await until(() => box.simulator.requests.find(({ path }) => /^.subs/.test(path)));
    expect(turn.headers.authorization).toBe("Bearer made-up-chatgpt");
    const saved = JSON.parse(readFileSync(join(box.agentDir, "settings.json"), "utf8"));
    expect(saved).toMatchObject(PI_SETTINGS);
    expect(saved.defaultThinkingLevel).toBeUndefined();
    await until(() => globSync(join(box.agentDir, "sessions/*/*.jsonl")).length > 0);
    const written = globSync([cache, `${box.agentDir}/sessions/*/*.jsonl`, `${box.home}/observed`]);
    expect(written.map((path) => readFileSync(path, "utf8")).join()).not.toContain("made-up");
    expect(box.blockedHosts()).toEqual([]);
  });

  it("leaves /model alone afterwards, and keeps its record through a reload", async () => {
    await using box = await signedIn({ anthropic: 10 });
    const terminal = await box.terminal();
    await terminal.waitFor("started on anthropic/claude-opus-5-5");
    await pick(terminal, "sim-plain/b");
    box.configure("model-waterfall.json", { ...box.settings, order: ["openai", "anthropic"] });
    expect((await observe(box, terminal)).snapshot.order).toHaveLength(3);

    await terminal.submit("/reload");
    await terminal.waitFor("Reloaded");

    const { snapshot, model } = await observe(box, terminal);
    expect(model).toBe("sim-plain/b");
    expect(snapshot.physical.provider).toBe("anthropic");
    expect(snapshot.order.map(({ provider }) => provider)).toEqual(["openai", "anthropic"]);
    expect(usageRequests(box)).toHaveLength(1);
  });

  it("renews an expired login, and keeps the level that the command line gives", async () => {
    await using box = await signedIn({ google: 10 });
    const login = { ...box.logins["google-antigravity"], access: "expired", expires: 1 };
    box.configure("auth.json", { "google-antigravity": login });
    const terminal = await box.terminal(["--thinking", "high"]);
    await terminal.waitFor("Waterfall:");

    expect(await observe(box, terminal)).toMatchObject({
      level: "high",
      snapshot: { physical: { thinkingLevel: "high", quotaVariant: "gemini-4-argon-high" } },
    });
    expect(readFileSync(join(box.agentDir, "settings.json"), "utf8")).not.toContain("high");
  });

  it("falls past spent subscriptions to the free pool, in the project's order", async () => {
    const pools = { auto: { enabled: true, members: ["sim-plain/b", "sim-plain/c"] } };
    await using box = await signedIn(
      { anthropic: 100, "muse-code": 100, "github-copilot": 100 },
      {},
      { extensions: ["free-pool"], settings: { "free-pool.json": { pools } } },
    );
    const order = ["muse-code", "github-copilot", "anthropic", "free-pool"];
    box.write(".pi/model-waterfall.json", { order });
    const terminal = await box.terminal();

    const screen = await terminal.waitFor("Waterfall: started on free-pool/auto.");
    expect(screen.match(/Skipped \S+: \w+ window 100% used/g)).toHaveLength(3);
    expect(box.endpoints["github-copilot"].requests[0].headers["user-agent"]).toBe("pi-thrift");
    await terminal.submit("Hello");
    await terminal.waitFor("Hello from the simulator.");
    expect(box.blockedHosts()).toEqual([]);
  });

  it("warns and keeps Pi's default, rather than fall to an API key", async () => {
    await using box = await signedIn({ anthropic: 100, openai: 5 });
    box.configure("auth.json", { ...box.logins, openai: { type: "api_key", key: "made-up" } });
    const terminal = await box.terminal();

    const screen = await terminal.waitFor("Warning: Waterfall: no rung qualified");
    expect(screen).toContain("Skipped openai: Pi has an API key for it");
    expect(screen).not.toContain("↓");
    expect((await observe(box, terminal)).model).toBe(DEFAULT);
  });

  it("takes typing while it reads, and does not switch once a turn is sent", async () => {
    await using box = await signedIn({ anthropic: 10, openai: 10 });
    const [terminal, release] = await startHeld(box);
    await terminal.submit("Hello");
    await terminal.waitFor("Hello from the simulator.");

    release();

    await terminal.waitFor("you sent a message while quotas were being read");
    expect(selected(box)).toEqual([]);
  });

  it.each(["sim-plain/b", DEFAULT])("does not switch once the user picks %s", async (model) => {
    await using box = await signedIn({ anthropic: 10, openai: 10 });
    const [terminal, release] = await startHeld(box);
    await pick(terminal, model);

    release();

    await terminal.waitFor("you chose a model while quotas were being read");
    expect((await observe(box, terminal)).model).toBe(model);
  });

  it("cancels its reads at a reload, and does not switch", async () => {
    await using box = await signedIn({ anthropic: 10 });
    const [terminal] = await startHeld(box);

    await terminal.submit("/reload");

    expect(await terminal.waitFor("Reloaded")).not.toMatch(/error|stale/i);
    await until(() => box.endpoints.anthropic.requests[0].interrupted);
    expect((await observe(box, terminal)).model).toBe(DEFAULT);
  });

  it("stays out of a session that is continued, opened or forked", async () => {
    await using box = await signedIn({ anthropic: 10 });
    await box.run("-p", "Hello");
    const [file] = globSync(join(box.agentDir, "sessions/*/*.jsonl"));

    for (const args of [["--continue"], ["--session", file], ["--fork", file]]) {
      const terminal = await box.terminal(args);
      await terminal.waitFor("Hello from the simulator.");
      const { snapshot, model } = await observe(box, terminal);
      expect([model, snapshot.note]).toEqual([DEFAULT, "this session was resumed"]);
      await terminal.close();
    }
    expect(usageRequests(box)).toEqual([]);
  });

  it("stays out when the command line names a model, at /new too", async () => {
    await using box = await signedIn({ anthropic: 10 });
    const terminal = await box.terminal(["--model", "sim-plain/b"]);
    await terminal.waitFor(READY);
    await terminal.submit("/new");
    await terminal.waitFor("New session started");

    const { snapshot, model } = await observe(box, terminal);

    expect([model, snapshot.status, usageRequests(box)]).toEqual(["sim-plain/b", "aside", []]);
  });

  it("fails closed on broken settings, and reads them again at /new", async () => {
    await using box = await signedIn({ anthropic: 10 }, { order: ["anthropic", "anthropic"] });
    const terminal = await box.terminal();

    const screen = await terminal.waitFor("The waterfall is off.");
    expect(unwrapped(screen)).toContain('"anthropic" appears twice');
    await terminal.waitFor(READY);
    expect([(await observe(box, terminal)).model, usageRequests(box)]).toEqual([DEFAULT, []]);

    box.configure("model-waterfall.json", { ...box.settings, order: ["anthropic"] });
    await terminal.submit("/new");
    await terminal.waitFor("started on anthropic/claude-opus-5-5");
  });

  it("makes no request under PI_OFFLINE", async () => {
    await using box = await signedIn({ anthropic: 10 });
    box.env.PI_OFFLINE = "1";
    const terminal = await box.terminal();

    await terminal.waitFor("Skipped anthropic: not read, since PI_OFFLINE is set");
    expect(usageRequests(box)).toEqual([]);
  });
});

describe("the waterfall with no terminal", () => {
  it("neither reads nor switches in print, JSON or RPC mode", async () => {
    await using box = await signedIn({ anthropic: 10 });

    const printed = await box.run("-p", "Hello");
    await box.run("--mode", "json", "Hello");
    const rpc = await box.rpc();
    await rpc.send({ type: "new_session" });
    await rpc.prompt("Hello");

    expect(printed).toEqual({ stdout: "Hello from the simulator.\n", stderr: "", exitCode: 0 });
    expect(box.simulator.calls.map(({ model }) => model)).toEqual(["a", "a", "a"]);
    expect([usageRequests(box), rpc.notices()]).toEqual([[], []]);
  });

  it("prints /waterfall without reading quota or calling a model", async () => {
    await using box = await signedIn({ anthropic: 10 });

    const { stdout, exitCode } = await box.run("-p", "/waterfall");

    expect(unwrapped(stdout)).toContain(
      "anthropic unknown claude-opus-5-5 not read in this session",
    );
    expect(unwrapped(stdout)).toContain("openai disabled gpt-6.1-sol not signed in");
    expect([exitCode, box.simulator.requests]).toEqual([0, []]);
  });

  it("has /waterfall say that an empty order turns it off, or what is broken", async () => {
    await using box = await signedIn({ anthropic: 10 }, { order: [] });
    expect((await box.run("-p", "/waterfall")).stdout).toBe("No choice, as the order is empty.\n");

    box.configure("model-waterfall.json", { order: ["claude"] });

    const { stderr, exitCode } = await box.run("-p", "/waterfall");
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('found "claude"')]);
  });
});
