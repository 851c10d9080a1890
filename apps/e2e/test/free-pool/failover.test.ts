import { steps } from "@pi-thrift/simulator";
import { describe, expect, it } from "vitest";
import {
  A,
  B,
  limitedFor,
  modelsCalled,
  ON_POOL,
  pooled,
  refuse,
  repliesIn,
} from "../../src/free-pool/pooled.ts";
import { modelsFile } from "../../src/index.ts";

const GROQ = "sim-groq/openai/gpt-oss-120b";
const touch = (id) => ({ name: "bash", arguments: { command: "echo ran >> log" }, id });
const retries = (events) => events.filter(({ type }) => type === "auto_retry_start").length;

describe("before any output", () => {
  it("moves on from each kind of fault within one response, and reports it", async () => {
    const faults = {
      "request limit (429)": { kind: "stream-error", error: { code: 429, message: "Later" } },
      "malformed output": {
        kind: "stream-error",
        error: { code: "tool_use_failed", message: "Oops" },
      },
      "could not be reached": { kind: "cut" },
      "service busy or down (503)": { kind: "refuse", with: "overload" },
      "model not offered (404)": { kind: "refuse", with: "unknownModel" },
      "no credit (402)": { kind: "refuse", with: { status: 200, body: { error: { code: 402 } } } },
      "no response in time": { kind: "stall" },
    };
    const ids = [...Object.keys(faults), "empty", "last"].map((_, at) => `m${at}`);
    const members = ["sim-gemini/gemini-flash", ...ids.map((id) => `sim-plain/${id}`)];
    await using box = await pooled(
      { members, responseStartSeconds: 5 },
      { script: steps({ text: " \n" }, "Fine.") },
    );
    const { services, cues } = box.simulator;
    services.plain.models = ids.map((id) => ({ ...services.plain.models[0], id }));
    box.configure("models.json", modelsFile(box.simulator));
    cues.push(refuse("badKey"), ...Object.values(faults).map((fault) => ({ fault })));
    const pi = await box.rpc(...ON_POOL);

    const events = await pi.prompt("Hello");

    expect(repliesIn(events)).toMatchObject([{ model: "m8", content: [{ text: "Fine." }] }]);
    expect(
      events.filter(
        ({ type, message }) => type === "message_start" && message.role === "assistant",
      ),
    ).toHaveLength(1);
    const { entry } = events.find(({ entry }) => entry?.customType === "free-pool.report");
    const causes = ["key rejected (400)", ...Object.keys(faults), "empty reply"];
    expect(entry.data.steps).toEqual(causes.map((cause, at) => `${members[at]} failed: ${cause}`));
    await pi.prompt("Again");
    expect(box.simulator.calls.at(-1).rawBody).not.toContain("rejected");
  });

  it("reports a resting member once, and then the return to it", async () => {
    await using box = await pooled({}, { sharedClock: true });
    box.simulator.cues.push(limitedFor(3600));
    const pi = await box.rpc(...ON_POOL);

    for (const prompt of ["One", "Two", "Three"]) await pi.prompt(prompt);
    box.simulator.clock.advance(3_600_000);
    for (const prompt of ["Four", "Five"]) await pi.prompt(prompt);

    const reports = pi.events.filter(({ entry }) => entry?.customType === "free-pool.report");
    expect(reports.map(({ entry }) => entry.data.result)).toEqual([
      `${B} answered`,
      `${A} answered`,
    ]);
    expect(modelsCalled(box)).toEqual(["a", "b", "b", "b", "a", "a"]);
  });

  it("shows an invalid request, and tries nobody else", async () => {
    await using box = await pooled({});
    box.simulator.cues.push(
      refuse({ status: 400, body: { error: { message: "Unknown field x" } } }),
    );

    const { stderr, exitCode } = await box.run(...ON_POOL, "-p", "Hello");

    expect([stderr, exitCode]).toEqual([
      expect.stringMatching(/sim-plain\/a: .*Unknown field x/),
      1,
    ]);
    expect(modelsCalled(box)).toEqual(["a"]);
  });

  it.each([
    [{ message: "Provider returned error", metadata: { raw: "Unknown field x" } }, "Unknown field"],
    [{ message: "The schema of timeout has no type" }, "timeout has no type"],
  ])("keeps Pi from retrying an invalid request that is worded %j", async (error, words) => {
    await using box = await pooled({ schedule: "round-robin" });
    box.simulator.cues.push(refuse({ status: 400, body: { error } }));

    const { stderr, exitCode } = await box.run(...ON_POOL, "-p", "Hello");

    expect(modelsCalled(box)).toEqual(["a"]);
    expect([stderr, exitCode]).toEqual([expect.stringContaining(words), 1]);
  });
});

describe("after output has begun", () => {
  it("splices nothing and repeats no tool: Pi's retry goes to the next member", async () => {
    const broken = {
      kind: "stream-error",
      afterText: "Half a",
      error: { code: 429, message: "Check billing" },
    };
    await using box = await pooled(
      {},
      { script: steps({ toolCalls: [touch()] }, { fault: broken }, "Whole.") },
    );

    const events = await (await box.rpc(...ON_POOL)).prompt("Hello");

    expect(modelsCalled(box)).toEqual(["a", "a", "b"]);
    expect(repliesIn(events).at(-1).content).toEqual([{ type: "text", text: "Whole." }]);
    expect(box.simulator.calls[2].rawBody).not.toContain("Half a");
    expect(events.filter(({ type }) => type === "tool_execution_end")).toHaveLength(1);
  });

  it("never times out a model that has started", async () => {
    await using box = await pooled(
      { responseStartSeconds: 4 },
      { script: () => ({ text: "x".repeat(96), pauseMs: 600 }) },
    );

    expect((await box.run(...ON_POOL, "-p", "Hello")).stdout).toBe(`${"x".repeat(96)}\n`);
    expect(modelsCalled(box)).toEqual(["a"]);
  });

  it("asks again with more room when the pool's own clamp cut the reply off", async () => {
    const script = (call) => (call.maxTokens < 3000 ? { text: "Cut", finish: "length" } : "Whole.");
    await using box = await pooled({ members: [GROQ, A] }, { script });

    const events = await (await box.rpc(...ON_POOL)).prompt("Hello");

    expect(repliesIn(events).map(({ stopReason }) => stopReason)).toEqual(["error", "stop"]);
    expect([retries(events), events.some(({ type }) => type === "compaction_start")]).toEqual([
      1,
      false,
    ]);
  });
});

it("hands one history round models that each refuse something in it", async () => {
  const members = [
    A,
    "sim-nim/mistralai/devstral",
    "sim-nim/meta/llama-single",
    B,
    "sim-gemini/gemini-flash",
    "sim-plain/c",
  ];
  await using box = await pooled({ members, schedule: "round-robin" });
  const { models } = box.simulator.services.plain;
  Object.assign(models[1], { quirks: ["needs-reasoning"] });
  Object.assign(models[2], { quirks: ["no-reasoning"] });
  box.simulator.script = () => ({
    thinking: "Hm.",
    ...(box.simulator.calls.length % 5
      ? { toolCalls: [touch("call_0"), touch("call_1")] }
      : { text: "Done." }),
  });
  const pi = await box.rpc(...ON_POOL);

  const events = [];
  while (box.simulator.calls.length < 24) events.push(...(await pi.prompt("Go on")));

  expect(repliesIn(events).filter(({ stopReason }) => stopReason === "error")).toEqual([]);
  const refused = box.simulator.calls
    .filter(({ status }) => status === 400)
    .map(({ model }) => model);
  expect(refused).toEqual(["meta/llama-single", "b", "c"]);
});

it("signs another model's calls for Gemini's own API, and reads its daily limit", async () => {
  const members = [A, "own-google/gemini-3-flash"];
  await using box = await pooled(
    { members, schedule: "round-robin" },
    { script: steps({ toolCalls: [touch()] }, "Done.") },
  );
  const { url, routes, requests } = box.simulator;
  const google = {
    baseUrl: `${url}/google`,
    api: "google-generative-ai",
    apiKey: "key",
    models: [{ id: "gemini-3-flash" }],
  };
  box.configure("models.json", {
    providers: { ...modelsFile(box.simulator).providers, "own-google": google },
  });
  const details = [{ violations: [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel" }] }];
  const body = { error: { code: 429, message: "Check your billing details.", details } };
  routes.set("/google/models/gemini-3-flash:streamGenerateContent", () => ({ status: 429, body }));

  const { stdout, stderr } = await box.run(...ON_POOL, "-p", "Hello");

  expect([stdout, stderr]).toEqual(["Done.\n", expect.stringContaining("daily limit (429)")]);
  expect(requests[1].rawBody).toContain('"thoughtSignature":"skip_thought_signature_validator"');
});

it("chooses thinking for each member", async () => {
  const members = [A, { model: B, thinking: "auto" }, { model: "sim-plain/c", thinking: "low" }];
  await using box = await pooled({ members, schedule: "round-robin" });
  const file = modelsFile(box.simulator);
  for (const model of file.providers["sim-plain"].models) {
    Object.assign(model, { reasoning: true, compat: { thinkingFormat: "openrouter" } });
  }
  box.configure("models.json", file);

  await box.run(...ON_POOL, "--thinking", "high", "-p", "One", "Two", "Three");

  expect(box.simulator.calls.map(({ body }) => body.reasoning?.effort)).toEqual([
    undefined,
    "high",
    "low",
  ]);
});
