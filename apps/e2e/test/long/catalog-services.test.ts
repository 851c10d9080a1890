import { readFileSync } from "node:fs";
import { join } from "node:path";
import { steps } from "@pi-thrift/simulator";
import { describe, expect, it } from "vitest";
import { keyedBox } from "../../src/catalog/keyed.ts";
import {
  configureCatalog,
  errorIn,
  extensionWith,
  freeModelsIn,
  HELLO,
  listReads,
} from "../../src/catalog/support.ts";
import { catalogServices } from "../../src/connections.ts";

const GROQ = "free-groq/openai/gpt-oss-120b";
const GEMINI = "free-google/gemini-3.8-flash";

/** Commands that use the catalog's contract, as the pool does. */
const contractUser = (box) =>
  extensionWith(
    box,
    `const catalog = () => { const it = {}; pi.events.emit("pi-thrift.freeModels.v1", it); return it.found; };
    const command = (name, run) => pi.registerCommand(name, { handler: async (args, ctx) => ctx.ui.notify(JSON.stringify(await run(args, ctx).catch((error) => error.message))) });
    command("services", async () => { await catalog().refresh(); return catalog().services(); });
    command("key", (args, ctx) => { const [id, key] = args.split(" "); return catalog().askForKey(id, { ui: { input: async () => key } }); });`,
  );

describe("a sign of a paid plan", () => {
  it("in Groq's headers stops it in every Pi and after a restart, until the key changes", async () => {
    await using box = await keyedBox({ keyed: ["groq"] });
    const { groq } = box.simulator.services;
    const [first, second] = [await box.rpc("--model", GROQ), await box.rpc("--model", GROQ)];
    groq.meters.TPM.limit = 250_000;

    const events = await first.prompt("Hello");
    expect(errorIn(events)).toBeUndefined();
    expect(JSON.stringify(events)).toContain("is on a paid plan");
    expect(errorIn(await second.prompt("Hello"))).toContain("is on a paid plan");
    expect(await second.command("/free-refresh")).toContain("Groq is stopped");
    expect((await box.run("--model", GROQ, "-p", "Hello")).exitCode).toBe(1);
    expect(box.simulator.calls).toHaveLength(1);

    groq.meters.TPM.limit = 8000;
    groq.key = "another";
    box.env.GROQ_API_KEY = groq.key;
    expect(await box.run("--model", "free-groq/llama-3.3-70b", "-p", "Hello")).toEqual({
      stdout: `${HELLO}\n`,
      stderr: "",
      exitCode: 0,
    });
  });

  it("in Gemini's refusal stops it, though not the same words in a reply", async () => {
    const read = { toolCalls: [{ name: "read", arguments: { path: "a.txt" } }] };
    await using box = await keyedBox({
      keyed: ["google"],
      files: { "a.txt": "alpha" },
      script: steps(read, "It says paid_tier."),
    });
    const pi = await box.rpc("--model", GEMINI, "--thinking", "high");
    expect(errorIn(await pi.prompt("Read it"))).toBeUndefined();
    const { body } = box.simulator.calls[1];
    expect(JSON.stringify(body.contents)).toContain("thoughtSignature");
    expect(body.generationConfig.thinkingConfig.thinkingLevel).toBe("HIGH");

    const violations = [
      {
        quotaMetric:
          "generativelanguage.googleapis.com/generate_content_paid_tier_input_token_count",
      },
    ];
    const error = {
      code: 429,
      message: "You exceeded your current quota",
      details: [{ violations }],
    };
    box.simulator.cues.push({ fault: { kind: "refuse", with: { status: 429, body: { error } } } });
    expect(errorIn(await pi.prompt("Again"))).toContain("Gemini is stopped");
    expect(await freeModelsIn(pi)).not.toContain(GEMINI);
    expect(box.simulator.calls).toHaveLength(3);
  });
});

describe("a key", () => {
  it("is taken from Pi's files, unless Pi would send it to another address", async () => {
    const auth = {
      zai: { type: "api_key", key: "!echo zai-key" },
      groq: { type: "api_key", key: "the gateway's" },
    };
    const models = { providers: { groq: { baseUrl: "http://127.0.0.1:9/v1" } } };
    await using box = await keyedBox({
      keyed: [],
      settings: { "auth.json": auth, "models.json": models },
    });
    expect((await box.run("--model", "free-zai/glm-4.7-flash", "-p", "Hello")).stdout).toContain(
      HELLO,
    );
    expect(listReads(box)).not.toContain("/groq/models");
  });

  it("is saved where it opens no paid model, and each service says where it stands", async () => {
    await using box = await keyedBox({
      keyed: ["groq"],
      servers: ["ollama"],
      settings: { "pi-thrift.json": {} },
    });
    const pi = await box.rpc(...contractUser(box));
    expect(await pi.command("/key openrouter mistyped")).toContain("it rejected your key");
    expect(await pi.command('/key openrouter OPENROUTER_API_KEY="openrouter-key"')).toContain(
      "true",
    );
    expect(JSON.parse(readFileSync(join(box.agentDir, "auth.json"), "utf8"))).toEqual({
      "free-openrouter": { type: "api_key", key: "openrouter-key" },
    });
    box.simulator.services.openrouter.daily.limit = 1000;

    const services = JSON.parse(await pi.command("/services"));
    expect(Object.fromEntries(services.map((it) => [it.id, it]))).toMatchObject({
      kilo: { state: "ready", requestsPerDay: 4800, mayTrain: true },
      openrouter: { state: "ready", models: 3, requestsPerDay: 1000 },
      nvidia: { state: "needs-key", terms: expect.stringContaining("testing and evaluation") },
      groq: { state: "needs-billing", mayTrain: false },
      ollama: { state: "ready", models: 1, local: true, mayTrain: false },
      lmstudio: { state: "off" },
    });
  });

  it("does not follow a redirect, and nothing goes with it against training: never", async () => {
    await using box = await keyedBox({
      keyed: ["requesty"],
      settings: { "pi-thrift.json": { training: "never" } },
    });
    const moved = { status: 307, headers: { location: `${box.simulator.url}/elsewhere` } };
    box.simulator.routes.set("/requesty/chat/completions", () => moved);
    const pi = await box.rpc("--model", "free-requesty/acme/ultra");
    expect(errorIn(await pi.prompt("Hello"))).toContain('"training": "never"');
    await pi.send({ type: "set_model", provider: "free-requesty", modelId: "acme/private" });
    expect(errorIn(await pi.prompt("Hello"))).toContain("redirect");
    const posts = box.simulator.requests.filter(({ method }) => method === "POST");
    expect(posts.map(({ path }) => path)).toEqual(["/requesty/chat/completions"]);
  });

  it("is not used by a model that Pi picks for a user who chose none", async () => {
    await using box = await keyedBox({ keyed: ["requesty"] });
    configureCatalog(box, {
      services: { ...catalogServices(box.simulator), kilo: false, ovh: false },
    });
    expect((await box.run("-p", "Hello")).exitCode).toBe(1);
    expect(box.simulator.calls).toEqual([]);
    expect(await freeModelsIn(await box.rpc())).toContain("free-requesty/acme/private");
    box.configure("settings.json", {
      defaultProvider: "free-requesty",
      defaultModel: "acme/private",
    });
    expect((await box.run("-p", "Hello")).stdout).toContain(HELLO);
  });
});

it("starts a newcomer who has a key on a model that needs none, and names /free-pool", async () => {
  await using box = await keyedBox({ keyed: ["requesty"], extensions: ["catalog", "free-pool"] });
  const pi = await box.rpc();
  expect(pi.notices().join()).toMatch(/free-kilo\S+ is free and needs no key.*\/free-pool/);
});

describe("local servers", () => {
  const servers = ["llama.cpp", "ollama", "lmstudio"];
  const windowsIn = async (pi) => {
    const { models } = await pi.send({ type: "get_available_models" });
    const local = models.filter(({ provider }) => servers.includes(provider.slice("free-".length)));
    return Object.fromEntries(local.map(({ id, contextWindow }) => [id, contextWindow]));
  };

  it("are looked for only when asked, and have the window that is loaded", async () => {
    await using box = await keyedBox({ keyed: [], servers });
    const pi = await box.rpc();
    expect(listReads(box).filter((path) => !/^\/(kilo|ovh)\//.test(path))).toEqual([]);
    await pi.command("/free-refresh");
    expect(await windowsIn(pi)).toEqual({
      "tiny.gguf": 8192,
      "qwen3:8b": 4096,
      "acme/desktop": 12_000,
    });

    box.simulator.routes.set("/lmstudio/api/v1/models", () => ({ status: 503 }));
    await pi.send({ type: "set_model", provider: "free-ollama", modelId: "qwen3:8b" });
    expect(errorIn(await pi.prompt("Hello"))).toBeUndefined();
    expect(box.simulator.calls[0].maxTokens).toBeGreaterThanOrEqual(512);
    await pi.command("/free-refresh");
    expect(await windowsIn(pi)).toEqual({ "tiny.gguf": 8192, "qwen3:8b": 16_384 });
  });

  it("get secrets unmasked, and no request that they would cut short in silence", async () => {
    const settings = {
      "pi-thrift.json": { training: "never" },
      "settings.json": { compaction: { enabled: false } },
    };
    await using box = await keyedBox({ keyed: [], servers, settings });
    box.env.DB_PASSWORD = "hunter2-hunter2-hunter2";
    await box.run("-p", "/free-refresh");
    const pi = await box.rpc("--model", "free-ollama/qwen3:8b");
    await pi.prompt(`It is ${box.env.DB_PASSWORD}`);
    expect(box.simulator.calls[0].rawBody).toContain(box.env.DB_PASSWORD);

    box.simulator.services.ollama.models[0].contextWindow = 4096;
    expect(errorIn(await pi.prompt("word ".repeat(5000)))).toContain("context length is 4096");
    expect(box.simulator.calls).toHaveLength(1);
  });
});
