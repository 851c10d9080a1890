// The switch, in the real Pi.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { hasProgram, until } from "../../src/index.ts";
import { observe } from "../../src/model-waterfall/observations.ts";
import { PI_SETTINGS, pick, selected, signedIn, startHeld, usageRequests } from "./support.ts";

describe.runIf(hasProgram("tmux"))("the waterfall in a terminal", () => {
  it("switches this session alone, says why, and chooses again at /new", async () => {
    await using box = await signedIn({ anthropic: 97, openai: 44, google: 10 }, { footer: true });
    const terminal = await box.terminal([], { rows: 45 });

    const screen = await terminal.waitFor("Waterfall: started on openai/gpt-");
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
    expect(model).toMatch(/^openai.gpt-/);
    expect(snapshot).toMatchObject({
      version: 1,
      physical: { provider: "openai", thinkingLevel: "medium" },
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
      { order: ["anthropic", "openai", "free-pool", "github-copilot", "muse-code"] },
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
    await until(async () =>
      (await box.run("-c", "-p", "/waterfall")).stdout.includes("Started on free"),
    );
  });

  it("checks and keeps a thinking level that the user sets while it reads", async () => {
    const settings = {
      "settings.json": { defaultProvider: "openai", defaultModel: "gpt-6.1-sol" },
    };
    await using box = await signedIn({ anthropic: 100, openai: 100, google: 10 }, {}, { settings });
    const [terminal, release] = await startHeld(box);
    await terminal.press("BTab");
    await terminal.waitFor("• high");

    release();

    await terminal.waitFor("Waterfall:");
    expect(await observe(box, terminal)).toMatchObject({
      level: "high",
      snapshot: { physical: { quotaVariant: "gemini-4-argon-high" } },
    });
  });

  it("checks the level that Pi's settings give the model, as far as the model goes", async () => {
    const modelThinkingLevels = { "google-antigravity/antigravity-gemini-4-argon": "max" };
    const saved = { ...PI_SETTINGS, defaultThinkingLevel: "low", modelThinkingLevels };
    await using box = await signedIn({ google: 10 }, {}, { settings: { "settings.json": saved } });
    const terminal = await box.terminal();
    await terminal.waitFor("Waterfall:");

    expect((await observe(box, terminal)).snapshot.physical).toMatchObject({
      thinkingLevel: "high",
      quotaVariant: "gemini-4-argon-high",
    });
  });
});
