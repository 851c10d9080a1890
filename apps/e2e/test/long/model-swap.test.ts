import { appendFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, it } from "vitest";
import {
  CODER,
  errorIn,
  extensionWith,
  HELLO,
  kiloModel,
  OSS,
  stateFileIn,
} from "../../src/catalog/support.ts";
import { catalogServices } from "../../src/connections.ts";
import { modelsCalled } from "../../src/free-pool/pooled.ts";
import { until } from "../../src/index.ts";
import {
  lostKey,
  POOL,
  POOLS,
  PRIVATE,
  savedDefault,
  setKey,
  userWith,
} from "../../src/model-swap/support.ts";

const NO_KEY = /Nothing was sent\. Pi could not use private\/a\. There is no key for private\./;
const LOAN_ENTRY = "build-engine.loan";
const WITH_POOL = { settings: { "free-pool.json": POOLS } };

async function expectStop(box, args, cause) {
  const before = modelsCalled(box);
  const { stdout, stderr, exitCode } = await box.run(...args, "-p", "Go on");
  expect(stderr).toMatch(cause);
  expect(stderr.match(/Nothing was sent/g)).toHaveLength(1);
  expect([exitCode, stdout, modelsCalled(box)]).toEqual([1, "", before]);
}

async function expectAnswer(box, args, model) {
  expect(await box.run(...args, "-p", "Go on")).toMatchObject({
    exitCode: 0,
    stdout: `${HELLO}\n`,
  });
  expect(modelsCalled(box).at(-1)).toBe(model);
}

function sessionFile(box) {
  const folder = join(box.agentDir, "sessions");
  return join(
    folder,
    readdirSync(folder, { recursive: true }).find((name) => name.endsWith(".jsonl")),
  );
}

describe("a private model whose key is gone", () => {
  it("stops every run, however it starts, and goes on when the key is back", async () => {
    await using box = await lostKey();
    const file = sessionFile(box);
    for (const args of [["-c"], ["-c"], [], ["--session", file], ["--fork", file]]) {
      await expectStop(box, args, NO_KEY);
    }
    setKey(box, true);
    await expectAnswer(box, ["--session", file], "a");
    const roles = box.simulator.calls.at(-1).body.messages.map(({ role }) => role);
    expect(roles.slice(1)).toEqual(["user", "assistant", "user"]);
  });

  it("stops a prompt on stdin, and one in JSON mode", async () => {
    await using box = await lostKey();
    const child = box.spawn(["-c"]);
    child.stdin.end("Go on");
    expect(await text(child.stderr)).toMatch(NO_KEY);
    await until(() => child.exitCode === 1);
    expect(await box.run("-c", "--mode", "json", "Go on")).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(NO_KEY),
    });
    expect(modelsCalled(box)).toEqual(["a"]);
  });

  it("goes to the model that --model names, and the conversation stays there", async () => {
    await using box = await lostKey();
    await expectAnswer(box, ["-c", "--model", CODER], "acme/coder:free");
    await expectAnswer(box, ["-c"], "acme/coder:free");
  });

  it("is not replaced by a free default", async () => {
    await using box = await lostKey();
    box.configure("settings.json", savedDefault(CODER));
    await expectStop(box, ["-c"], NO_KEY);
  });

  it("is not replaced by a pool, even in runs that another extension starts", async () => {
    await using box = await lostKey(WITH_POOL);
    box.configure("settings.json", savedDefault(POOL));
    const other = extensionWith(
      box,
      `pi.registerCommand("go", { handler: () => new Promise((done) => {
      pi.on("agent_settled", () => done());
      pi.sendMessage({ customType: "go", content: "Go", display: true }, { triggerTurn: true });
    }) });`,
    );
    for (const _ of [1, 2]) {
      expect(await box.run(...other, "-c", "-p", "/go")).toMatchObject({
        exitCode: 1,
        stderr: expect.stringMatching(NO_KEY),
      });
    }
    await expectStop(box, ["-c"], NO_KEY);
    expect(modelsCalled(box)).toEqual(["a"]);
    setKey(box, true);
    await expectAnswer(box, ["-c"], "a");
  });

  it.each([CODER, POOL])(
    "is not replaced by %s in another extension's own request",
    async (name) => {
      await using box = await lostKey(WITH_POOL);
      box.configure("settings.json", savedDefault(name));
      const other = extensionWith(
        box,
        `pi.registerCommand("ask", { async handler(_, ctx) {
      const messages = [{ role: "user", content: "Secret", timestamp: 0 }];
      console.error((await ctx.modelRegistry.streamSimple(ctx.model, { messages }).result()).errorMessage);
    } });`,
      );
      expect((await box.run(...other, "-c", "-p", "/ask")).stderr).toContain("Nothing was sent");
      expect(modelsCalled(box)).toEqual(["a"]);
    },
  );

  it("is guarded by the pool alone", async () => {
    await using box = await lostKey({ ...WITH_POOL, extensions: ["free-pool"] });
    await expectStop(box, ["-c"], /There is no key.*\nIt picked free-pool\/auto/);
  });
});

describe("Pi's settings", () => {
  it.each([
    [
      "a default among enabledModels",
      { ...savedDefault(PRIVATE), enabledModels: [CODER, "private/*"] },
      NO_KEY,
    ],
    ["the first of enabledModels", { enabledModels: ["private/a:high", CODER] }, NO_KEY],
    ["a provider alone", { defaultProvider: "private" }, /both defaultProvider and defaultModel/],
    ["a model alone", { defaultModel: "a" }, /both defaultProvider and defaultModel/],
    ["a file that Pi cannot read", '{ "defaultProvider": "private" ', /cannot read its settings/],
  ])("count when they hold %s", async (_, settings, cause) => {
    await using box = await userWith({}, { extensions: ["catalog"] });
    box.configure("settings.json", settings);
    setKey(box, false);
    await expectStop(box, [], cause);
  });

  it("count when they are the project's", async () => {
    await using box = await userWith(savedDefault(CODER));
    box.write(".pi/settings.json", savedDefault(PRIVATE));
    setKey(box, false);
    await expectStop(box, ["--approve"], NO_KEY);
  });

  it("give way to --models only where it would have led to that model anyway", async () => {
    await using box = await userWith(savedDefault(PRIVATE));
    setKey(box, false);
    await expectStop(box, ["--models", `${PRIVATE},${OSS}`], NO_KEY);
    await expectAnswer(box, ["--models", OSS], "gpt-oss-120b");
  });

  it("bring nothing new when the model is there, or when neither model is ours", async () => {
    await using box = await userWith(savedDefault(PRIVATE));
    expect(await box.run("-p", "Hi")).toEqual({ stdout: `${HELLO}\n`, stderr: "", exitCode: 0 });
    box.configure("settings.json", savedDefault("private/gone"));
    await expectAnswer(box, [], "a");
  });
});

describe("a free model that is gone, for a user with a paid key", () => {
  const services = (box, change) => ({
    services: { ...catalogServices(box.simulator), ...change },
  });
  it.each([
    [
      "it has become paid",
      /is blocked/,
      async (box) => {
        kiloModel(box).row = { isFree: false };
        await box.run("-p", "/free-refresh");
      },
    ],
    [
      "free-catalog.json is broken",
      /could not use .*free-catalog\.json/,
      (box) => box.configure("free-catalog.json", "{"),
    ],
    [
      "its service is left out",
      /leaves out its service/,
      (box) => box.configure("free-catalog.json", services(box, { kilo: false })),
    ],
    [
      "the cache is gone",
      /not cached, and PI_OFFLINE/,
      (box) => {
        rmSync(stateFileIn(box, "catalog-cache.json"));
        box.env.PI_OFFLINE = "1";
      },
    ],
  ])("is not replaced when %s", async (_, cause, lose) => {
    await using box = await userWith(savedDefault(CODER), { extensions: ["catalog"] });
    await expectAnswer(box, [], "acme/coder:free");
    await lose(box);
    for (const args of [["-c"], []]) await expectStop(box, args, cause);
  });

  it("is not replaced by another free service, and is found again by the run that stops", async () => {
    await using box = await userWith(savedDefault(CODER));
    setKey(box, false);
    box.simulator.routes.set("/kilo/models", () => ({ status: 502 }));
    await expectStop(box, [], /has not answered.*\nIt picked free-ovh/);
    box.simulator.routes.clear();
    await box.run("-p", "Hi");
    await expectAnswer(box, [], "acme/coder:free");
    expect(modelsCalled(box)).not.toContain("gpt-oss-120b");
  });
});

describe("a pool that is gone", () => {
  const auto = { enabled: true, members: [PRIVATE, "private/b"] };
  it.each([
    ["free-pool.json is broken", "{", /could not use free-pool\/auto\. No pool is on/],
    ["it is off", { pools: { auto: { ...auto, enabled: false } } }, /That pool is off/],
  ])("is not replaced by its last member or a paid model when %s", async (_, file, cause) => {
    const settings = { "free-pool.json": { pools: { auto } } };
    await using box = await userWith(savedDefault(POOL), { extensions: ["free-pool"], settings });
    await expectAnswer(box, [], "a");
    box.configure("free-pool.json", file);
    for (const args of [["-c"], ["-c"], []]) await expectStop(box, args, cause);
    await expectAnswer(box, ["-c", "--model", "private/b"], "b");
    await expectAnswer(box, ["-c"], "b");
  });
});

describe.each([
  ["before", ["build-engine", "context-shaping", "catalog", "free-pool"]],
  ["after", ["catalog", "free-pool", "context-shaping", "build-engine"]],
])("builds and shaping, loaded %s the guard", (_, extensions) => {
  const files = { "README.md": "Hello\n" };

  it("send nothing to a paid model that replaced a pool", async () => {
    const settings = {
      "free-pool.json": POOLS,
      "context-shaping.json": { budgets: { private: 8000 } },
    };
    await using box = await userWith(savedDefault(POOL), { extensions, files, settings });
    await box.run("-p", "Hi");
    box.configure("free-pool.json", "{");
    box.configure("free-catalog.json", { services: { kilo: false, ovh: false } });
    for (const command of ["/build --yes Add a greeting", "/build check"]) {
      expect(await box.run("-c", "-p", command)).toMatchObject({
        exitCode: 1,
        stdout: "",
        stderr: expect.stringContaining("It picked private/a"),
      });
    }
    const pi = await box.rpc("-c");
    await expect(pi.send({ type: "compact" })).rejects.toThrow("cancelled");
    expect(box.simulator.calls).toHaveLength(1);
    expect(box.git("branch", "--list")).toBe("* main");
  });

  it("do not leave a private conversation on the model of a build that was killed", async () => {
    await using box = await lostKey({ extensions, files, ...WITH_POOL });
    const file = sessionFile(box);
    const { id, timestamp } = JSON.parse(readFileSync(file, "utf8").trim().split("\n").at(-1));
    const data = { version: 1, model: PRIVATE, thinking: "off", tools: ["read"] };
    for (const entry of [
      { type: "custom", customType: LOAN_ENTRY, data, id: "loan", parentId: id },
      {
        type: "model_change",
        provider: "free-pool",
        modelId: "auto",
        id: "role",
        parentId: "loan",
      },
    ])
      appendFileSync(file, `${JSON.stringify({ ...entry, timestamp })}\n`);
    for (const _ of [1, 2]) await expectStop(box, ["-c"], NO_KEY);
    setKey(box, true);
    await expectAnswer(box, ["-c"], "a");
  });
});

describe("over RPC", () => {
  it("fails each prompt and compaction until set_model, even of the same model", async () => {
    await using box = await lostKey();
    const pi = await box.rpc("-c");
    for (const _ of [1, 2]) expect(errorIn(await pi.prompt("Go on"))).toMatch(NO_KEY);
    await expect(pi.send({ type: "compact" })).rejects.toThrow("cancelled");
    await expectStop(box, ["-c"], NO_KEY);
    expect(modelsCalled(box)).toEqual(["a"]);

    const { model } = await pi.send({ type: "get_state" });
    await pi.send({ type: "set_model", provider: model.provider, modelId: model.id });
    expect(errorIn(await pi.prompt("Go on"))).toBeUndefined();
  });

  it("compacts nothing by itself before a prompt that it stops", async () => {
    await using box = await lostKey();
    const compaction = { keepRecentTokens: 1, reserveTokens: 10_000_000 };
    box.configure("settings.json", { compaction });
    const pi = await box.rpc("-c");
    expect(errorIn(await pi.prompt("Go on"))).toMatch(NO_KEY);
    expect(pi.events.map(({ type }) => type)).toContain("compaction_end");
    expect(modelsCalled(box)).toEqual(["a"]);
  });

  it("holds again after new_session, switch_session and clone", async () => {
    await using box = await lostKey();
    const sessionPath = sessionFile(box);
    const pi = await box.rpc();
    for (const type of ["new_session", "switch_session", "clone"]) {
      await pi.send({ type, sessionPath });
      expect(errorIn(await pi.prompt("Go on"))).toMatch(NO_KEY);
    }
    expect(modelsCalled(box)).toEqual(["a"]);
  });

  it("holds through a reload and a branch summary, and returns to a pool that is mended", async () => {
    await using box = await userWith(savedDefault(POOL), WITH_POOL);
    await box.run("-p", "Hi");
    box.configure("free-pool.json", "{");
    const other = extensionWith(
      box,
      `
      pi.registerCommand("again", { handler: (_, ctx) => ctx.reload() });
      pi.registerCommand("back", { handler: (_, ctx) => ctx.navigateTree(
        ctx.sessionManager.getBranch().find((it) => it.message?.role === "user").id, { summarize: true }) });`,
    );
    const pi = await box.rpc(...other, "-c");
    await pi.command("/again");
    expect(await pi.command("/back")).toContain("Nothing was sent");
    expect(box.simulator.calls).toHaveLength(1);

    box.configure("free-pool.json", POOLS);
    expect(await pi.command("/again")).toContain(`Back on ${POOL}`);
    expect(errorIn(await pi.prompt("Go on"))).toBeUndefined();
  });

  it("sends nothing elsewhere when the provider goes in mid-session", async () => {
    await using box = await userWith(savedDefault(CODER));
    const other = extensionWith(
      box,
      `pi.registerCommand("drop", { handler: () => pi.unregisterProvider("free-kilo") });`,
    );
    const pi = await box.rpc(...other);
    await pi.command("/drop");
    // Pi refuses the prompt or fails its run, as its own check of the providers is over or not.
    expect(await pi.prompt("Hi").then(errorIn, String)).toContain("free-kilo");
    expect(box.simulator.calls).toEqual([]);
  });
});
