import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { CODER, freeModelsIn, OSS } from "../../src/catalog/support.ts";
import { catalogKeys } from "../../src/connections.ts";
import { A, modelsCalled, ON_POOL, pooled } from "../../src/free-pool/pooled.ts";
import { createSandbox, hasProgram, until } from "../../src/index.ts";

const WITH_CATALOG = { extensions: ["catalog", "free-pool"] };
const stored = (box, file) => JSON.parse(readFileSync(join(box.agentDir, file), "utf8"));
const selected = async (pi) => (await pi.send({ type: "get_state" })).model.provider;

async function started(box, ...args) {
  const pi = await box.rpc(...args);
  await until(async () => {
    const names = await freeModelsIn(pi);
    return names.includes(CODER) && names.includes(OSS);
  });
  return pi;
}

/** A list's answer is the start of an option. */
function answer(pi, ...answers) {
  pi.onDialog = ({ options }) => {
    const next = answers.shift();
    return options ? options.find((option) => option.includes(next)) : next;
  };
}

it("stays on the pool after /new and a restart", async () => {
  await using box = await createSandbox({ ...WITH_CATALOG, keys: false });
  const pi = await started(box);
  answer(pi, true, true);

  await pi.command("/free-pool");
  await pi.send({ type: "new_session" });

  expect(await selected(pi)).toBe("free-pool");
  await pi.close();
  expect(await selected(await box.rpc())).toBe("free-pool");
});

it.each([
  ["No, keep", "sim-plain"],
  ["Yes, make", "free-pool"],
])("asks before it replaces a saved default: %s", async (choice, provider) => {
  const settings = { "settings.json": { defaultProvider: "sim-plain", defaultModel: "a" } };
  await using box = await createSandbox({ ...WITH_CATALOG, settings });
  const pi = await started(box);
  answer(pi, true, true, choice);

  await pi.command("/free-pool");

  expect(await selected(pi)).toBe("free-pool");
  expect(stored(box, "settings.json").defaultProvider).toBe(provider);
});

it("replaces a delisted member at the next refresh, and takes in a new one", async () => {
  await using box = await pooled({ services: ["kilo"], members: [] }, WITH_CATALOG);
  const pi = await started(box, ...ON_POOL);
  const { kilo } = box.simulator.services;
  await pi.prompt("One");

  kilo.models.splice(0, 3, { ...kilo.models[1], id: "acme/fresh:free" });
  kilo.models.splice(1, 1);
  await pi.command("/free-refresh");
  await pi.prompt("Two");

  expect(modelsCalled(box)).toEqual(["kilo-auto/free", "acme/fresh:free"]);
});

it("holds back a service that has begun to train, until the user accepts that", async () => {
  await using box = await pooled({ services: ["kilo", "ovh"], members: [] }, WITH_CATALOG);
  const train = (mayTrainOnYourPrompts) => {
    for (const model of box.simulator.services.kilo.models)
      model.row = { ...model.row, mayTrainOnYourPrompts };
  };
  const services = () => box.simulator.calls.map(({ service }) => service);
  train(false);
  const pi = await started(box, ...ON_POOL);
  await pi.prompt("One");

  train(true);
  await pi.command("/free-refresh");
  await pi.prompt("Two");
  expect(await pi.command("/free-pool status")).toContain("may now train on prompts");
  answer(pi, "Save");
  await pi.command("/free-pool");
  await pi.prompt("Three");

  expect(services()).toEqual(["kilo", "ovh", "kilo"]);
});

it("pins and excludes models from the editor", async () => {
  await using box = await pooled({ services: ["kilo", "ovh"], members: [] }, WITH_CATALOG);
  const pi = await started(box, ...ON_POOL);
  answer(pi, "Models and settings", OSS, "Pin", "kilo-auto", "Exclude", "Apply", true);

  await pi.command("/free-pool");
  await pi.prompt("Hello");

  expect(stored(box, "free-pool.json").pools.auto).toMatchObject({
    members: [OSS],
    exclude: ["free-kilo/kilo-auto/free"],
  });
  expect(modelsCalled(box)).toEqual(["gpt-oss-120b"]);
  expect(await pi.command("/free-pool status")).not.toContain("kilo-auto");
});

it("names a hand-written member that has gone, at startup", async () => {
  await using box = await pooled({ members: ["sim-plain/retired", A] });

  const { stderr } = await box.run(...ON_POOL, "-p", "Hello");

  expect(stderr).toContain('No longer listed, in pool "auto": sim-plain/retired.');
});

it.runIf(hasProgram("tmux"))(
  "takes a user with four keys to a ranked pool in 15 keystrokes",
  async () => {
    await using box = await createSandbox({ ...WITH_CATALOG, keys: false });
    const keys = ["openrouter", "nvidia", "google", "groq"];
    Object.assign(box.env, catalogKeys(box.simulator, keys));
    const terminal = await box.terminal([], { columns: 80, rows: 24 });
    await terminal.waitFor("~/project");

    await terminal.submit("/free-pool");
    expect(await terminal.waitFor("Free services")).toMatch(/NVIDIA's terms[\s\S]*Z\.ai .*z\.ai\//);
    await terminal.press("Enter");
    await terminal.waitFor("Is billing off for Gemini and Groq?");
    await terminal.press("Down", "Enter");
    await terminal.waitFor("Use free-pool/auto now?");
    await terminal.press("Enter");
    await terminal.waitFor("start on it too");
    await box.run("-p", "Hello");

    expect(stored(box, "free-pool.json").pools.auto.services).toEqual(["kilo", "ovh", ...keys]);
    expect(modelsCalled(box)).toEqual(["gemini-3.8-flash"]);
  },
);

it("leaves out a service whose billing the user is not sure of, and takes a new key", async () => {
  await using box = await pooled({ services: ["kilo"], members: [] }, WITH_CATALOG);
  Object.assign(box.env, catalogKeys(box.simulator, ["groq"]));
  const pi = await started(box, ...ON_POOL);
  answer(pi, "Groq", "Z.ai", box.simulator.services.zai.key, "Save", "I am not sure");

  await pi.command("/free-pool");

  expect(stored(box, "free-pool.json").pools.auto.services).toEqual(["kilo", "zai"]);
  expect(await pi.command("/free-pool status")).toContain("free-zai/glm-4.7-flash: ready");
});

it("spends one request on a revoked key, whatever the number of its models", async () => {
  await using box = await pooled({ services: ["openrouter", "ovh"], members: [] }, WITH_CATALOG);
  Object.assign(box.env, catalogKeys(box.simulator, ["openrouter"]));
  await box.run("-p", "/free-refresh");
  const pi = await started(box, ...ON_POOL);
  await pi.prompt("One");

  box.simulator.services.openrouter.key = "another";
  const before = box.simulator.requests.length;
  for (const text of ["Two", "Three", "Four"]) await pi.prompt(text);

  const sent = box.simulator.requests.slice(before).filter(({ method }) => method === "POST");
  expect(sent.map(({ path }) => path.split("/")[1])).toEqual(["openrouter", "ovh", "ovh", "ovh"]);
});
