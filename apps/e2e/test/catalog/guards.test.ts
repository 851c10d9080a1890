import { steps } from "@pi-thrift/simulator";
import { describe, expect, it } from "vitest";
import {
  CODER,
  catalogBox,
  errorIn,
  extensionWith,
  freeModelsIn,
  HELLO,
  kiloModel,
  OSS,
} from "../../src/catalog/support.ts";
import { FAILING_TEST, FIX_STEPS, until } from "../../src/index.ts";

const RESPONDER = "free-kilo/acme/responder:free";
const NO_RETRY = { "settings.json": { retry: { enabled: false, provider: { maxRetries: 3 } } } };

describe("a request to a free model", () => {
  it.each([CODER, RESPONDER, OSS])(
    "to %s carries none of the caller's credentials",
    async (name) => {
      await using box = await catalogBox();
      const provider = name.split("/")[0];
      const headers = { "x-api-key": "SECRET", cookie: "SECRET", "x-made-up": "SECRET" };
      box.configure("models.json", { providers: { [provider]: { headers } } });
      box.configure("auth.json", { [provider]: { type: "api_key", key: "SECRET" } });
      Object.assign(box.env, { OPENAI_API_KEY: "SECRET", OPENAI_ORG_ID: "SECRET" });

      const { stdout } = await box.run("--model", name, "--api-key", "SECRET", "-p", "Hi");

      expect(stdout).toBe(`${HELLO}\n`);
      expect(JSON.stringify(box.simulator.requests)).not.toContain("SECRET");
    },
  );

  it("goes through Responses for a model that needs it, tools and all", async () => {
    await using box = await catalogBox({ files: FAILING_TEST, script: steps(...FIX_STEPS) });
    const { stdout } = await box.run("--model", RESPONDER, "-p", "Fix the failing test");
    expect(stdout).toBe(`${FIX_STEPS.at(-1).text}\n`);
    expect(new Set(box.simulator.calls.map(({ path }) => path))).toEqual(
      new Set(["/kilo/responses"]),
    );
  });

  it("leaves room for a dense prompt when the stated output is the whole context", async () => {
    await using box = await catalogBox();
    const numbers = Array.from({ length: 6500 }, (_, at) => (at * 7919) % 9973).join(" ");
    const dense = `${numbers} ${numbers.slice(0, 10_000)}`;
    const { stdout } = await box.run("--model", "free-ovh/Qwen3-32B", "-p", dense);
    expect(stdout).toBe(`${HELLO}\n`);
    expect(box.simulator.calls).toHaveLength(1);
    expect(box.simulator.calls[0].inputTokens).toBeGreaterThan(32_768 - 8192);
  });

  it("ignores an address in models.json", async () => {
    await using box = await catalogBox();
    const baseUrl = `${box.simulator.url}/plain`;
    box.configure("models.json", { providers: { "free-kilo": { baseUrl } } });
    await box.run("--model", CODER, "-p", "Hi");
    expect(box.simulator.calls.map(({ service }) => service)).toEqual(["kilo"]);
  });

  it("does not follow a redirect, or try again", async () => {
    await using box = await catalogBox();
    const moved = { status: 307, headers: { location: "/plain/chat/completions" } };
    box.simulator.cues.push({ fault: { kind: "refuse", with: moved } });
    const { stderr } = await box.run("--model", CODER, "-p", "Hi");
    expect(stderr).toContain("redirect (HTTP 307), which is never followed");
    expect(box.simulator.calls.map(({ service }) => service)).toEqual(["kilo"]);
  });

  it("loses any fallback that another extension adds, and keeps its other changes", async () => {
    await using box = await catalogBox();
    const added = '{ ...payload, models: ["acme/premium"], route: "fallback", seed: 7 }';
    const other = extensionWith(
      box,
      `pi.on("before_provider_request", ({ payload }) => (${added}));`,
    );
    await box.run(...other, "--model", CODER, "-p", "Hi");
    expect(box.simulator.calls[0].body.seed).toBe(7);
    expect(box.simulator.calls[0].rawBody).not.toMatch(/premium|fallback/);
  });
});

describe("nothing is sent", () => {
  async function expectStopped(box, args, words) {
    const { stderr, exitCode } = await box.run(...args, "-p", "Hi");
    expect(stderr).toContain(words);
    expect(exitCode).toBe(1);
    expect(box.simulator.requests.filter(({ method }) => method === "POST")).toEqual([]);
  }

  it("for a paid model named on the command line", async () => {
    await using box = await catalogBox();
    await expectStopped(box, ["--model", "free-kilo/acme/premium"], "Kilo marks it as not free.");
  });

  it.each(["openai-completions", "anthropic-messages"])(
    "for one added in models.json on %s",
    async (api) => {
      await using box = await catalogBox();
      const added = {
        api,
        apiKey: "mine",
        baseUrl: `${box.simulator.url}/kilo`,
        models: [{ id: "dear" }],
      };
      box.configure("models.json", { providers: { "free-kilo": added } });
      await expectStopped(box, ["--model", "free-kilo/dear"], "no evidence that it is free");
    },
  );

  it("when another extension points the model elsewhere", async () => {
    await using box = await catalogBox();
    const moved = `{ ...ctx.model, baseUrl: "${box.simulator.url}/plain" }`;
    const move = `pi.on("input", async (_event, ctx) => void (await pi.setModel(${moved})));`;
    await expectStopped(
      box,
      [...extensionWith(box, move), "--model", CODER],
      "not the approved one",
    );
  });

  it("when another extension swaps the model", async () => {
    await using box = await catalogBox();
    const swap =
      'pi.on("before_provider_request", ({ payload }) => ({ ...payload, model: "acme/premium" }));';
    await expectStopped(box, [...extensionWith(box, swap), "--model", CODER], "was not sent");
  });

  it("once the retirement date passes during a session", async () => {
    await using box = await catalogBox({ sharedClock: true });
    const day = new Date(Date.now() + 2 * 86_400_000).toISOString().slice(0, 10);
    kiloModel(box).row = { expiration_date: day };
    const pi = await box.rpc("--model", CODER);
    expect(errorIn(await pi.prompt("Hi"))).toBeUndefined();
    box.simulator.clock.advance(2 * 86_400_000);
    expect(errorIn(await pi.prompt("Hi"))).toContain(`It was retired on ${day}.`);
    expect(box.simulator.calls).toHaveLength(1);
  });
});

describe("a refusal", () => {
  it("that says the model is paid blocks it until a list says otherwise", async () => {
    await using box = await catalogBox();
    box.simulator.cues.push({ fault: { kind: "refuse", with: "unknownModel" } });
    const pi = await box.rpc("--model", CODER);
    for (const _ of [1, 2]) expect(errorIn(await pi.prompt("Hi"))).toContain("paid or unknown");
    expect(box.simulator.calls).toHaveLength(1);
    await until(async () => !(await freeModelsIn(pi)).includes(CODER));
    await pi.command("/free-refresh");
    expect(errorIn(await pi.prompt("Hi"))).toBeUndefined();
  });

  it("with 429 is failing for now: sent once, shown as text, and still on offer", async () => {
    await using box = await catalogBox({ settings: NO_RETRY });
    const busy = { status: 429, body: "Busy\u001b[2J\u0007 now" };
    box.simulator.cues.push({ fault: { kind: "refuse", with: busy } });
    const pi = await box.rpc("--model", CODER);
    expect(errorIn(await pi.prompt("Hi"))).toContain("Busy now");
    expect(box.simulator.calls).toHaveLength(1);
    expect(await pi.command("/free-catalog coder")).toContain("State: failing.");
    expect(errorIn(await pi.prompt("Hi"))).toBeUndefined();
    expect(await pi.command("/free-catalog coder")).toContain("State: free.");
  });
});
