import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import {
  A,
  B,
  C,
  limitedFor,
  modelsCalled,
  ON_POOL,
  pooled,
  refuse,
  repliesIn,
  WITH_CALLER,
} from "../../src/free-pool/pooled.ts";
import { createSandbox, hasProgram, until } from "../../src/index.ts";

const WITH_CATALOG = { extensions: ["catalog", "free-pool"] };
const settingsOf = (box) => join(box.agentDir, "free-pool.json");
const savedPools = (box) => JSON.parse(readFileSync(settingsOf(box), "utf8")).pools;

/** Runs a command, giving the answers in order; a list's is the start of an option. */
async function answering(pi, command, answers) {
  const dialogs = [];
  pi.onDialog = (dialog) => {
    dialogs.push(dialog);
    const answer = answers.shift();
    return dialog.options ? dialog.options.find((option) => option.startsWith(answer)) : answer;
  };
  const notices = await pi.command(command);
  expect(answers).toEqual([]);
  return { dialogs, notices };
}

async function withFreeModels(box) {
  const pi = await box.rpc();
  await until(async () =>
    JSON.stringify(await pi.send({ type: "get_available_models" })).match(
      /(?=.*free-kilo)(?=.*free-ovh)/,
    ),
  );
  return pi;
}

describe("the editor over RPC", () => {
  it("gets a newcomer working in two confirmations, with free models only", async () => {
    await using box = await createSandbox(WITH_CATALOG);
    const pi = await withFreeModels(box);

    const { dialogs } = await answering(pi, "/free-pool", [true, true]);

    expect(dialogs[0].message).toMatch(/Kilo: may train, .*\n.*OVHcloud: no training, /);
    expect(savedPools(box).auto).toEqual({ enabled: true, services: ["kilo", "ovh"], members: [] });
    expect((await pi.send({ type: "get_state" })).model.provider).toBe("free-pool");
    expect(repliesIn(await pi.prompt("Hello"))).toMatchObject([{ stopReason: "stop" }]);
  });

  it("needs two members to turn a pool on, and says that the user's plan decides", async () => {
    await using box = await pooled({});
    const pi = await box.rpc("--model", C);
    const add = (model) => ["Add a member", model];

    const { dialogs, notices } = await answering(pi, "/free-pool judge", [
      ...add(A),
      "State",
      ...add(B),
      "State",
      "2. ",
      "Move up",
      "Apply",
      true,
      false,
    ]);

    expect(notices).toContain("needs two different chat models");
    expect(dialogs.at(-2).message).toContain("your plan decides whether it is free");
    expect(savedPools(box).judge).toEqual({ enabled: true, members: [B, A] });
    expect((await pi.send({ type: "get_state" })).model.id).toBe("c");
  });

  it("shows cycles for round robin only, clears them for priority, and saves nothing unasked", async () => {
    await using box = await pooled({ schedule: "round-robin", cycles: 3 });
    const before = readFileSync(settingsOf(box), "utf8");
    const answers = [
      "Schedule",
      "priority",
      "Schedule",
      "round",
      "Wait",
      "99",
      "5",
      "Reset",
      "Apply",
      false,
    ];

    const { dialogs } = await answering(await box.rpc(), "/free-pool", answers);

    const menus = dialogs.filter(({ title }) => title.startsWith("Pool auto"));
    const cycles = menus.map(({ options }) =>
      options.find((option) => option.startsWith("Cycles")),
    );
    expect(cycles.slice(0, 5)).toEqual([
      "Cycles: 3 passes",
      undefined,
      "Cycles: continuous",
      "Cycles: continuous",
      "Cycles: 3 passes",
    ]);
    expect(menus[3].options).toContain("Wait: 5 s");
    expect(readFileSync(settingsOf(box), "utf8")).toBe(before);
  });

  it("begins the passes again only by a reviewed restart, which clears no cooldown", async () => {
    await using box = await pooled({ schedule: "round-robin", cycles: 1 });
    box.simulator.cues.push(limitedFor(3600));
    const pi = await box.rpc(...ON_POOL);
    await pi.prompt("One");

    await answering(pi, "/free-pool", ["Apply", true]);
    expect(await pi.command("/free-pool preview")).toContain("the passes are used up");
    const { notices } = await answering(pi, "/free-pool", ["Restart", "Preview", "Apply", true]);
    await pi.prompt("Two");

    expect(notices).toMatch(/sim-plain\/a: skipped.*\n1. sim-plain\/b: 1 request/);
    expect(modelsCalled(box)).toEqual(["a", "b", "b"]);
  });

  it("reports a switch that fails apart from the save", async () => {
    await using box = await pooled({}, WITH_CALLER);
    const pi = await box.rpc("--model", C);
    await pi.command("/withdraw auto");

    const { notices } = await answering(pi, "/free-pool", ["Wait", "5", "Apply", true, true]);

    expect(notices).toMatch(
      /^Saved pool.*\nThe pool is saved, but the switch to free-pool\/auto failed/,
    );
    expect(savedPools(box).auto.waitSeconds).toBe(5);
  });

  it("offers only OVHcloud's models, and no schedule, in /free-ovh-pool", async () => {
    await using box = await pooled({}, WITH_CATALOG);
    const answers = [
      "Add a member",
      "free-ovh/gpt",
      "Add a member",
      "free-ovh/Qwen",
      "State",
      "Apply",
      true,
      false,
    ];

    const { dialogs } = await answering(await withFreeModels(box), "/free-ovh-pool", answers);

    expect(dialogs[0].options.join()).not.toContain("Schedule");
    expect(dialogs[1].options.filter((option) => !option.startsWith("free-ovh/"))).toEqual([]);
    expect(savedPools(box).ovh).toMatchObject({ enabled: true, schedule: "priority" });
  });
});

describe("with no UI", () => {
  it("shows gauges, cooldowns and history from earlier runs, and sends nothing", async () => {
    await using box = await pooled({ members: [A, "sim-groq/llama-3.3-70b"] });
    box.simulator.cues.push(limitedFor(3600));
    await box.run(...ON_POOL, "-p", "Hello");
    const sent = box.simulator.requests.length;

    const { stdout } = await box.run("--continue", "-p", "/free-pool");

    expect(stdout).toMatch(/Cooldown: request limit \(429\) at .*, until .*, as the service said/);
    expect(stdout).toMatch(/█+░* \S+ of 8K tokens a minute/);
    expect(stdout).toMatch(
      /last 20 reports[\s\S]*History, not the present state[\s\S]*llama-3.3-70b: answered/,
    );
    expect(box.simulator.requests).toHaveLength(sent);
  });

  it("names the fault in a broken file, and leaves the file alone", async () => {
    await using box = await pooled({ waitSeconds: 600 });

    const { stderr, exitCode } = await box.run("--model", A, "-p", "/free-pool status");

    expect([stderr, exitCode]).toEqual([expect.stringContaining('"pools.auto.waitSeconds"'), 1]);
    expect(savedPools(box).auto.waitSeconds).toBe(600);
  });
});

describe.runIf(hasProgram("tmux"))("in the terminal", () => {
  it("searches a long list of models, and adds the one that is found", async () => {
    const models = Array.from({ length: 40 }, (_, at) => ({ id: `model-${at}` }));
    const many = {
      baseUrl: "http://127.0.0.1:9/v1",
      api: "openai-completions",
      apiKey: "k",
      models,
    };
    await using box = await pooled({});
    box.configure("models.json", { providers: { many } });
    const terminal = await box.terminal([], { columns: 80, rows: 24 });
    await terminal.waitFor("~/project");

    await terminal.submit("/free-pool");
    await terminal.waitFor("Add a member");
    await terminal.press("Down", "Down", "Down", "Down", "Enter");
    await terminal.waitFor("type to search");
    await terminal.press("z");
    await terminal.waitFor("No match");
    await terminal.press("BSpace", "3", "7", "Enter");

    expect(await terminal.waitFor("draft, not saved")).toContain("3. many/model-37");
  });

  it("saves on Enter, asks before Escape discards, then shows a switch, a countdown and who answered", async () => {
    await using box = await createSandbox(WITH_CATALOG);
    await (await withFreeModels(box)).close();
    const terminal = await box.terminal([], { columns: 80, rows: 24 });
    await terminal.waitFor("~/project");

    await terminal.submit("/free-pool");
    await terminal.waitFor("Free services for pool auto");
    await terminal.press("Down", "Enter");
    await terminal.waitFor("[ ] Kilo");
    await terminal.press("Escape");
    await terminal.waitFor("are not saved");
    expect(existsSync(settingsOf(box))).toBe(false);
    await terminal.press("Enter");
    await terminal.waitFor("[ ] Kilo");
    await terminal.press("Down", "Enter");
    await terminal.waitFor("[x] Kilo");
    await terminal.press("Up");
    for (const next of ["Use free-pool/auto now?", "(free-pool) auto"]) {
      await terminal.press("Enter");
      await terminal.waitFor(next);
    }
    box.simulator.cues.push(refuse("overload"));
    await terminal.submit("Hello");
    await terminal.waitFor(/Pool auto: \S+ answered[\s\S]*busy or down \(503\)[\s\S]*auto → /);
    box.simulator.cues.push(limitedFor(58, { times: 9 }));
    await terminal.submit("Again");
    await terminal.waitFor(/Waiting \d+s for free-/);
    await terminal.press("Escape");

    expect(await terminal.waitFor("Pool auto: cancelled")).not.toContain("Waiting");
  });
});
