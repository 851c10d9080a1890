import { describe, expect, it } from "vitest";
import { CODER, catalogBox, errorIn, HELLO, kiloModel, OSS } from "../../src/catalog/support.ts";
import { hasProgram, until } from "../../src/index.ts";

const trainingNotices = (pi) => pi.notices().filter((notice) => notice.includes("train"));

describe("a newcomer with no key", () => {
  it("is told of training and of what to type, before any request", async () => {
    await using box = await catalogBox({ keys: false });
    const pi = await box.rpc();
    expect(pi.notices()).toEqual([
      expect.stringContaining("free-kilo/kilo-auto/free may train on your prompts"),
      expect.stringContaining("Type your task, or /free-catalog"),
    ]);
    expect(errorIn(await pi.prompt("Hi"))).toBeUndefined();
    expect(trainingNotices(pi)).toHaveLength(1);
  });

  it("has a first printed prompt stopped, since Pi picked the model and not they", async () => {
    await using box = await catalogBox({ keys: false });
    const first = await box.run("-p", "My secret", "Another");
    expect(first).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/may train.*nothing was sent/),
    });
    expect(box.simulator.calls).toEqual([]);
    expect(await box.run("-p", "Hi")).toEqual({ stdout: `${HELLO}\n`, stderr: "", exitCode: 0 });
  });

  it("has it sent when the model is their own default", async () => {
    const own = { defaultProvider: "free-kilo", defaultModel: "acme/coder:free" };
    await using box = await catalogBox({ keys: false, settings: { "settings.json": own } });
    expect(await box.run("-p", "Hi")).toMatchObject({
      stdout: `${HELLO}\n`,
      stderr: expect.stringContaining("may train"),
    });
  });

  it("with no network is told so, and of the demo, and recovers with /free-refresh", async () => {
    await using box = await catalogBox({ keys: false });
    for (const path of ["/kilo/models", "/ovh/models"]) {
      box.simulator.routes.set(path, () => ({ status: 502 }));
    }
    const pi = await box.rpc();
    expect(pi.notices()).toEqual([expect.stringMatching(/^No free models: .*npm run demo/)]);
    box.simulator.routes.clear();
    await pi.command("/free-refresh");
    await until(() => pi.notices().join().includes("Type /free-catalog to choose one."));
  });
});

describe.runIf(hasProgram("tmux"))("a newcomer in the terminal", () => {
  it("has a prompt on the command line stopped, and the next one sent", async () => {
    await using box = await catalogBox({ keys: false });
    const terminal = await box.terminal(["My secret"], { columns: 200 });
    await terminal.waitFor("Pi picked this model by itself");
    expect(box.simulator.calls).toEqual([]);
    await terminal.submit("Go ahead");
    await terminal.waitFor(HELLO);
  });
});

describe("the training notice", () => {
  it("comes once, before a pool's first request to such a model", async () => {
    const pools = { auto: { enabled: true, members: [CODER, OSS], schedule: "priority" } };
    await using box = await catalogBox({
      extensions: ["catalog", "free-pool"],
      settings: { "free-pool.json": { pools } },
    });
    const pi = await box.rpc("--model", "free-pool/auto");
    expect(trainingNotices(pi)).toEqual([]);
    // The service answers only once the user has the notice.
    box.simulator.script = () => until(() => trainingNotices(pi).length > 0 && HELLO);
    for (const _ of [1, 2]) expect(errorIn(await pi.prompt("Hi"))).toBeUndefined();
    expect(trainingNotices(pi)).toHaveLength(1);
  });

  it("is for each model where they differ, and for one whose service does not say", async () => {
    await using box = await catalogBox();
    kiloModel(box).row = { mayTrainOnYourPrompts: false };
    kiloModel(box, "acme/vision:free").row = { mayTrainOnYourPrompts: null };
    const stderrOf = async (name) => (await box.run("--model", name, "-p", "Hi")).stderr;
    expect(await stderrOf(CODER)).toBe("");
    expect(await stderrOf("free-kilo/kilo-auto/free")).toContain("may train on your prompts. ");
    expect(await stderrOf("free-kilo/acme/vision:free")).toContain("Kilo does not say whether");
    expect(await stderrOf("free-kilo/kilo-auto/free")).toBe("");
  });
});
