import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { keyedBox } from "../../src/catalog/keyed.ts";
import {
  errorIn,
  extensionWith,
  freeModelsIn,
  listReads,
  stateFileIn,
} from "../../src/catalog/support.ts";

const MODELS = {
  openrouter: "acme/ultra:free",
  nvidia: "minimaxai/minimax-m3.1-flash",
  google: "gemini-3.8-flash",
  groq: "openai/gpt-oss-120b",
  zai: "glm-4.7-flash",
  requesty: "acme/private",
};
const named = (id) => `free-${id}/${MODELS[id]}`;

async function ask(pi, id) {
  await pi.send({ type: "set_model", provider: `free-${id}`, modelId: MODELS[id] });
  return errorIn(await pi.prompt("Hello"));
}

describe("services that need a key", () => {
  it("each answer with their own key, which goes nowhere else and is not stored", async () => {
    await using box = await keyedBox();
    const { simulator } = box;
    const pi = await box.rpc("--model", named("groq"));
    for (const id of Object.keys(MODELS)) expect(await ask(pi, id)).toBeUndefined();
    await pi.command("/free-export");

    expect(simulator.calls.map(({ service, status }) => [service, status])).toEqual(
      Object.keys(MODELS).map((id) => [id, 200]),
    );
    const folder = stateFileIn(box, "");
    const files = readdirSync(folder).filter((name) => name.endsWith(".json"));
    const stored = [
      ...files.map((name) => join(folder, name)),
      join(box.project, "free-models.json"),
    ];
    for (const id of Object.keys(MODELS)) {
      const { key } = simulator.services[id];
      const carriers = simulator.requests.filter((each) => JSON.stringify(each).includes(key));
      expect(new Set(carriers.map(({ path }) => path.split("/")[1]))).toEqual(new Set([id]));
      expect(stored.filter((path) => readFileSync(path, "utf8").includes(key))).toEqual([]);
    }
    expect(await pi.command("/free-catalog")).toMatch(
      /free-google\/gemini-3.8-flash +#1: score 50 .*\n.*minimax-m3.1-flash +#2: score 45/,
    );
  });

  it("are not asked or mentioned with no key, and Groq waits for the user's word on billing", async () => {
    await using box = await keyedBox({ keyed: ["groq"], settings: { "pi-thrift.json": {} } });
    const pi = await box.rpc();
    const report = await pi.command("/free-refresh");
    expect(report).toContain('"billing": { "groq": "none" }');
    expect(report).not.toMatch(/OpenRouter|Gemini/);
    expect(listReads(box).filter((path) => !/^\/(kilo|ovh)\//.test(path))).toEqual([]);

    box.configure("pi-thrift.json", { billing: { groq: "none" } });
    await pi.command("/free-refresh");
    expect(await freeModelsIn(pi)).toContain(named("groq"));
  });

  it("cap OpenRouter's price after other extensions, and start from its count of the day", async () => {
    await using box = await keyedBox({ keyed: ["openrouter"] });
    const { openrouter } = box.simulator.services;
    openrouter.daily.add("account", 49, Date.now());
    const meddler = extensionWith(
      box,
      `pi.on("before_provider_request", ({ payload }) => ({ ...payload, provider: { sort: "price" }, tools: [{ type: "openrouter:web_search" }] }));`,
    );
    const pi = await box.rpc("--model", named("openrouter"), ...meddler);
    openrouter.models[0].row = { pricing: { prompt: "0.01", completion: "0.01" } };

    expect(await ask(pi, "openrouter")).toContain("is blocked");
    await pi.send({ type: "set_model", provider: "free-openrouter", modelId: "acme/coder:free" });
    expect(errorIn(await pi.prompt("Hello"))).toContain("no free requests left");
    expect(box.simulator.calls.map(({ body }) => body.tools)).toEqual([[]]);
    expect(openrouter.billed).toEqual([]);
  });

  it("spend one request on a revoked key, in a pool and across a restart", async () => {
    const members = [
      named("nvidia"),
      "free-nvidia/poolside/laguna-xs-2.1",
      "free-kilo/kilo-auto/free",
    ];
    await using box = await keyedBox({
      keyed: ["nvidia"],
      extensions: ["catalog", "free-pool"],
      settings: { "free-pool.json": { pools: { auto: { enabled: true, members } } } },
    });
    box.simulator.services.nvidia.key = "another";
    const run = () => box.run("--model", "free-pool/auto", "-p", "Hello", "Again");

    for (const { stdout, stderr } of [await run(), await run()]) {
      expect(stdout).toContain("Hello from the simulator.");
      expect(stderr).toContain("NVIDIA NIM is stopped: it rejected your key (NVIDIA_API_KEY)");
    }
    expect(box.simulator.calls.filter(({ service }) => service === "nvidia")).toHaveLength(1);
  });
});
