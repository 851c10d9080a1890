import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import {
  CODER,
  catalogBox,
  configureCatalog,
  errorIn,
  freeModelsIn,
  HELLO,
  kiloModel,
  listReads,
  OSS,
  readIfThere,
  stateFileIn,
} from "../../src/catalog/support.ts";
import { PROBE, ROOT, until } from "../../src/index.ts";

const SOURCES = ["/kilo/models", "/ovh/catalog", "/ovh/models"];
const never = () => new Promise(() => {});

describe("the first start", () => {
  it("lists the free chat models, and no others", async () => {
    await using box = await catalogBox({ keys: false });
    const { stdout } = await box.run("--list-models");
    expect(stdout).toMatch(/free-kilo +acme\/coder:free[\s\S]*free-ovh +gpt-oss-120b/);
    expect(stdout).not.toMatch(/premium|bge-m3/);
    expect(listReads(box).sort()).toEqual(SOURCES);
  });

  it("does not wait out a service that hangs", async () => {
    await using box = await catalogBox();
    box.simulator.routes.set("/ovh/catalog", never);
    const pi = await box.rpc();
    await until(async () => (await freeModelsIn(pi)).includes(CODER));
    const hung = box.simulator.requests.find(({ path }) => path === "/ovh/catalog");
    expect(hung.interrupted).toBeUndefined();
    expect(await pi.close()).toBe(0);
  });

  it("makes no request under PI_OFFLINE, until asked", async () => {
    await using box = await catalogBox();
    box.env.PI_OFFLINE = "1";
    const pi = await box.rpc();
    await pi.prompt("Hello");
    expect(listReads(box)).toEqual([]);
    expect(await pi.command("/free-refresh")).toContain("Kilo: 4 free chat models");
    await until(async () => (await freeModelsIn(pi)).includes(CODER));
  });
});

describe("with a cache", () => {
  it("answers from it a year later, while the lists hang", async () => {
    await using box = await catalogBox({ sharedClock: true });
    await box.run("-p", "/free-refresh");
    box.simulator.clock.advance(365 * 86_400_000);
    for (const path of SOURCES) box.simulator.routes.set(path, never);
    const result = await box.run("--model", OSS, "-p", "Hi");
    expect(result).toEqual({ stdout: `${HELLO}\n`, stderr: "", exitCode: 0 });
  });

  it("refreshes once, and not for a prompt, a switch, a level, /new or /reload", async () => {
    await using box = await catalogBox({ extensions: ["catalog", PROBE] });
    await box.run("--list-models");
    kiloModel(box, "acme/premium").row = {};
    const pi = await box.rpc("--model", OSS);
    await until(() =>
      readIfThere(stateFileIn(box, "catalog-cache.json")).includes('"from":"paid"'),
    );
    await until(() => listReads(box).length === 6);
    await until(async () => (await freeModelsIn(pi)).includes("free-kilo/acme/premium"));

    await pi.send({ type: "set_model", provider: "free-kilo", modelId: "acme/coder:free" });
    await pi.send({ type: "set_thinking_level", level: "low" });
    await pi.send({ type: "new_session" });
    await pi.command("/probe-reload");
    expect(errorIn(await pi.prompt("Hi"))).toBeUndefined();
    expect(await pi.close()).toBe(0);
    expect(listReads(box)).toHaveLength(6);
  });

  it("starts on the user's free default, in whatever order Pi's own checks finish", async () => {
    const own = { defaultProvider: "free-ovh", defaultModel: "Qwen3-32B" };
    await using box = await catalogBox({ settings: { "settings.json": own } });
    await box.run("--list-models");
    box.env.NODE_OPTIONS = `--import ${join(ROOT, "apps/e2e/src/catalog/reversed-reads.mjs")}`;
    await box.run("-p", "Hi");
    expect(box.simulator.calls.map(({ model }) => model)).toEqual(["Qwen3-32B"]);
  });

  it("does not use it for another address", async () => {
    await using box = await catalogBox();
    await box.run("--list-models");
    const kilo = { baseUrl: `${box.simulator.url}/elsewhere` };
    box.configure("free-catalog.json", { services: { kilo, ovh: false } });
    expect((await box.run("--list-models")).stdout).not.toContain("free-");
  });
});

describe("/free-refresh", () => {
  it("blocks the selected model at once when it has become paid, and says so", async () => {
    await using box = await catalogBox();
    const pi = await box.rpc("--model", CODER);
    kiloModel(box).row = { isFree: false };

    expect(await pi.command("/free-refresh")).toContain("acme/coder:free: free → paid");

    await until(() => pi.notices().some((notice) => notice.startsWith(`${CODER} is blocked`)));
    expect(errorIn(await pi.prompt("Hi"))).toContain("Kilo marks it as not free.");
    expect(box.simulator.calls).toEqual([]);
    // Pi rebuilds its list of available models in the background.
    await until(async () => !(await freeModelsIn(pi)).includes(CODER));
  });

  it.each([
    ["a 429", { status: 429 }, "HTTP 429"],
    ["an empty list", { status: 200, body: { data: [] } }, "lists no models"],
    ["a huge answer", { status: 200, body: " ".repeat(2 ** 24 + 1) }, "over the limit"],
    ["a redirect", { status: 302, headers: { location: "/ovh/models" } }, "redirect"],
  ])("keeps the models through %s", async (_what, answer, why) => {
    await using box = await catalogBox();
    const pi = await box.rpc("--model", CODER);
    box.simulator.routes.set("/kilo/models", () => answer);
    expect(await pi.command("/free-refresh")).toMatch(new RegExp(`list: stale, .*${why}`));
    expect(errorIn(await pi.prompt("Hi"))).toBeUndefined();
  });

  it("keeps the history that another Pi has saved", async () => {
    await using box = await catalogBox();
    const pi = await box.rpc();
    kiloModel(box).row = { isFree: false };
    await box.run("-p", "/free-refresh");
    kiloModel(box).row = {};
    await pi.command("/free-refresh");
    expect(await pi.command("/free-catalog coder")).toMatch(/paid → free\n.*free → paid/);
  });
});

describe("stored state", () => {
  it.each([
    ["truncated", '{"version":1,"services":{"free-', "is damaged"],
    ["newer", '{"version":2}', "newer pi-thrift"],
  ])("that is %s is named and left alone, and models still answer", async (_what, text, why) => {
    await using box = await catalogBox();
    const paths = ["catalog-cache.json", "catalog-choices.json"].map((it) => stateFileIn(box, it));
    for (const path of paths) box.write(path, text);
    const { stdout, stderr } = await box.run("--model", CODER, "-p", "Hi");
    expect(stdout).toBe(`${HELLO}\n`);
    for (const path of paths) {
      expect(stderr).toMatch(new RegExp(`${path} .*${why}`));
      expect(readFileSync(path, "utf8")).toBe(text);
    }
  });

  it("that cannot be written is named, and models still answer", async () => {
    await using box = await catalogBox();
    box.configure("pi-thrift", "a file where the folder should be");
    const { stdout, stderr } = await box.run("--model", CODER, "-p", "Hi");
    expect(stdout).toBe(`${HELLO}\n`);
    expect(stderr).toMatch(/Cannot save .*catalog-cache\.json/);
  });

  it("of version 1 still opens", async () => {
    await using box = await catalogBox();
    box.env.PI_OFFLINE = "1";
    for (const file of ["catalog-cache.json", "catalog-choices.json"]) {
      const text = readFileSync(join(ROOT, "packages/catalog/samples/v1", file), "utf8");
      const local = text.replace(/https:[^"]*gateway/, `${box.simulator.url}/kilo`);
      box.write(stateFileIn(box, file), local);
    }
    const { stdout, stderr } = await box.run("--model", CODER, "-p", "/free-catalog old", "Hi");
    expect(stdout).toContain("free → missing");
    expect(stderr).toBe("");
    expect(box.simulator.calls[0].body.reasoning.effort).toBe("none");
  });
});

describe("broken settings", () => {
  it("turn the catalog off, and each command says why", async () => {
    await using box = await catalogBox();
    configureCatalog(box, { footr: {} });
    const { stderr, exitCode } = await box.run("-p", "/free-footer compact");
    expect(stderr).toContain('"footr" is not a known key');
    expect(exitCode).toBe(1);
    expect(listReads(box)).toEqual([]);
  });
});
