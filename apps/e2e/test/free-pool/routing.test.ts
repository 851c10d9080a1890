import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { A, B, C } from "../../src/free-pool/pooled.ts";
import { CUT_TO_FIT, simulatePool } from "../../src/free-pool/simulated-pool.ts";

const GROQ = "sim-groq/openai/gpt-oss-120b";
const OVH = ["free-ovh/gpt-oss-120b", "free-ovh/Qwen3-32B"];
const SMALL = "sim-plain/small";

const trail = (simulated) =>
  simulated.sent.map(({ model, status }) => `${model.split("/").at(-1)} ${status}`);
const after = (seconds) => ({ status: 429, headers: { "retry-after": String(seconds) } });

/** Each member gives its refusals in order, and then answers. */
function failing(refusals) {
  const simulated = simulatePool();
  simulated.fault = (model) => refusals[model]?.shift();
  return simulated;
}

describe("avoiding refusals", () => {
  it("learns Groq's limit from one refusal, and clamps max_tokens to stay inside it", async () => {
    const simulated = simulatePool();
    for (let sent = 0; sent < 20; sent++) await simulated.ask({ members: [GROQ] }, 3000);
    expect(trail(simulated)).toEqual(["gpt-oss-120b 413", ...Array(20).fill("gpt-oss-120b 200")]);
  });

  it("is never refused by a limit that it knows, for any sizes and pauses", async () => {
    const requests = fc.array(fc.tuple(fc.integer({ min: 300, max: 20_000 }), fc.nat(40_000)), {
      maxLength: 24,
      size: "max",
    });
    await fc.assert(
      fc.asyncProperty(
        requests,
        fc.constantFrom("priority", "round-robin"),
        async (list, schedule) => {
          const simulated = simulatePool();
          Object.assign(simulated.deps, { shaping: CUT_TO_FIT, offerToWait: async () => true });
          await simulated.ask({ members: [GROQ] });
          for (const [tokens, pauseMs] of list) {
            simulated.now += pauseMs;
            expect((await simulated.ask({ members: [GROQ, ...OVH], schedule }, tokens)).kind).toBe(
              "answered",
            );
          }
          expect(simulated.sent.slice(1).filter(({ status }) => status !== 200)).toEqual([]);
        },
      ),
      { numRuns: 40 },
    );
  });

  it("waits only as long as the fitted request needs", async () => {
    const simulated = simulatePool();
    await simulated.ask({ members: [GROQ] }, 6000);
    simulated.deps.shaping = {
      ...CUT_TO_FIT,
      fit: async ({ messages }) => ({ kind: "fitted", messages, inputTokens: 2000 }),
    };
    await simulated.ask({ members: [GROQ] }, 50_000);
    const [, first, second] = simulated.sent;
    const over = [first, second].reduce(
      (sum, each) => sum + each.inputTokens + each.maxTokens,
      -8000,
    );
    expect((second.atMs - first.atMs) / 1000).toBeCloseTo((over / 8000) * 60, 1);
  });

  it("wakes when OVHcloud's minute turns", async () => {
    const start = Date.UTC(2027, 0, 4, 9, 0, 40);
    const simulated = simulatePool(start);
    for (let sent = 0; sent < 5; sent++) await simulated.ask({ members: OVH });
    expect(simulated.sent[4]).toMatchObject({ status: 200, atMs: start + 20_100 });
  });

  it("counts all of Kilo's models against one allowance", async () => {
    const simulated = simulatePool();
    const members = ["free-kilo/kilo-auto/free", "free-kilo/acme/coder:free"];
    for (let sent = 0; sent < 200; sent++) await simulated.ask({ members });
    expect((await simulated.ask({ members })).kind).toBe("outage");
    expect(simulated.sent).toHaveLength(200);
  });

  it("learns Gemini's day from one refusal, and is not refused the next day", async () => {
    const simulated = simulatePool();
    for (let hour = 0; hour < 47; hour++) {
      for (let sent = 0; sent < 4; sent++)
        await simulated.ask({ members: ["sim-gemini/gemini-flash", A] });
      simulated.now += 3_600_000;
    }
    const gemini = trail(simulated).filter((line) => line.startsWith("gemini"));
    expect(Object.groupBy(gemini, (line) => line.slice(-3))).toMatchObject({
      200: { length: 40 },
      429: { length: 1 },
    });
  });
});

describe("why no member can serve a request", () => {
  it("is its size, whether it was measured, could not be fitted or was refused", async () => {
    const unfittable = simulatePool();
    unfittable.deps.shaping = {
      ...CUT_TO_FIT,
      fit: async () => ({ kind: "too-large", reason: "" }),
    };
    const refused = failing({ [SMALL]: Array(2).fill({ status: 413, body: "Payload too large" }) });
    const results = [
      await simulatePool().ask({ members: [SMALL] }, 20_000),
      await unfittable.ask({ members: [SMALL] }),
      await refused.ask({ members: [SMALL] }, 8000),
    ];
    expect(results).toMatchObject(Array(3).fill({ kind: "unservable", tooLarge: true }));
  });

  it("is not its size when no member can read its image", async () => {
    const messages = [{ role: "user", content: [{ type: "image", data: "" }] }];
    const result = await simulatePool().ask({ members: [SMALL] }, 10, { messages });
    expect(result).toMatchObject({ kind: "unservable", tooLarge: false });
  });

  it.each([
    [{ status: 402 }, { kind: "unservable", tooLarge: false }],
    [after(30), { kind: "outage" }],
  ])("tells an unattended caller to wait only if a wait can help: %j", async (refusal, result) => {
    const simulated = failing({ [A]: [{ status: 401 }], [GROQ]: [refusal] });
    expect(await simulated.ask({ members: [A, GROQ] }, 10, { unattended: {} })).toMatchObject(
      result,
    );
  });
});

describe("a member that cannot serve the request", () => {
  it("is skipped, and is fitted to instead when shaping is on", async () => {
    const simulated = simulatePool();
    await simulated.ask({ members: [SMALL, A] }, 20_000);
    simulated.deps.shaping = CUT_TO_FIT;
    await simulated.ask({ members: [SMALL, A] }, 20_000);
    expect(trail(simulated)).toEqual(["a 200", "small 200"]);
    expect(simulated.sent[1].inputTokens + simulated.sent[1].maxTokens).toBeLessThanOrEqual(16_384);
  });

  const image = { role: "user", content: [{ type: "image", data: "" }] };
  const tools = { role: "system", content: "", toolsAdded: [{ name: "read" }] };
  it.each([
    ["cannot read images", SMALL, { messages: [image] }],
    ["cannot call tools", "free-ovh/bge-m3", { messages: [tools] }],
    ["writes only 4.1K tokens", SMALL, { cutOffAt: 4000 }],
    ['has no thinking mode "max"', { model: OVH[0], thinking: "max" }, {}],
    ["no longer listed", "sim-plain/vanished", {}],
  ])("is reported: %s", async (cause, member, options) => {
    const simulated = simulatePool();
    expect((await simulated.ask({ members: [member, A] }, 10, options)).model).toBe(A);
    expect(simulated.steps[0].text).toContain(cause);
  });

  it("lowers its ceiling on a refusal, and is refitted once", async () => {
    const simulated = simulatePool();
    simulated.deps.shaping = CUT_TO_FIT;
    simulated.fault = (model) =>
      model === A ? { status: 413, body: "Payload too large" } : undefined;
    await simulated.ask({ members: [A, B] }, 40_000);
    expect(simulated.sent.map(({ model, inputTokens }) => [model, inputTokens])).toEqual([
      [A, 40_000],
      [A, 30_000],
      [B, 40_000],
    ]);
  });

  it("learns the largest max_tokens that it takes", async () => {
    const simulated = failing({
      [A]: [{ status: 400, body: "`max_tokens` must be less than or equal to `2048`" }],
    });
    await simulated.ask({ members: [A, B] });
    expect(simulated.sent.map(({ model, maxTokens }) => [model, maxTokens])).toEqual([
      [A, 8192],
      [A, 2048],
    ]);
  });
});

describe("attempts and waits", () => {
  it("gives each member one attempt, and one more after a wait that it stated", async () => {
    const simulated = failing({ [A]: [after(2), after(2)], [B]: [{ status: 503 }] });
    simulated.deps.offerToWait = async () => true;
    expect((await simulated.ask({ members: [A, B] })).kind).toBe("outage");
    expect(trail(simulated)).toEqual(["a 429", "b 503", "a 429"]);
    expect(simulated.sent[2].atMs - simulated.sent[0].atMs).toBe(2000);
  });

  it("does not begin a wait that cannot end in time, unless the user asks for it", async () => {
    const simulated = failing({ [A]: [after(30)], [B]: [after(3600)] });
    const start = simulated.now;
    expect(await simulated.ask({ members: [A, B], waitSeconds: 29 })).toMatchObject({
      kind: "outage",
      readyAtMs: start + 30_000,
    });
    expect(simulated.now).toBe(start);
    simulated.deps.offerToWait = async () => true;
    expect((await simulated.ask({ members: [A, B], waitSeconds: 0 })).model).toBe(A);
  });

  it("does not fail over from an invalid request, or cool the member", async () => {
    const simulated = failing({ [A]: [{ status: 400, body: "Unknown parameter" }] });
    expect((await simulated.ask({ members: [A, B] })).kind).toBe("invalid");
    await simulated.ask({ members: [A, B] });
    expect(trail(simulated)).toEqual(["a 400", "a 200"]);
  });

  it("leaves a dead key's other models alone", async () => {
    const simulated = failing({ [A]: [{ status: 401 }] });
    await simulated.ask({ members: [A, B, OVH[0]] });
    expect(trail(simulated)).toEqual(["a 401", "gpt-oss-120b 200"]);
  });

  it("hands off on a 429 alone when failover is limits-only", async () => {
    const simulated = failing({ [A]: [{ status: 429 }], [B]: [{ status: 503 }, { status: 413 }] });
    const pool = { members: [A, B, C], failover: "limits-only" };
    expect([(await simulated.ask(pool)).kind, (await simulated.ask(pool)).kind]).toEqual([
      "invalid",
      "invalid",
    ]);
    expect(trail(simulated)).toEqual(["a 429", "b 503", "b 413"]);
  });

  it("counts a failed request against its member's weight", async () => {
    const simulated = failing({ [A]: [{ status: 400, body: "Unknown parameter" }] });
    const pool = { members: [{ model: A, weight: 2 }, B], schedule: "round-robin", cycles: 1 };
    for (let sent = 0; sent < 3; sent++) await simulated.ask(pool);
    expect((await simulated.ask(pool)).kind).toBe("paused");
    expect(trail(simulated)).toEqual(["a 400", "a 200", "b 200"]);
  });
});
