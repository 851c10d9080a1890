import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { createClock, startSimulator, steps } from "./index.ts";

let simulator;
beforeEach(async () => {
  simulator = await startSimulator({ clock: createClock(() => Date.UTC(2027, 0, 2, 12)) });
});
afterEach(() => simulator.close());

const user = { role: "user", content: "Hello" };

function chat(service, body = {}, key = simulator.services[service].key) {
  const model = simulator.services[service].models[0].id;
  return fetch(`${simulator.url}/${service}/chat/completions`, {
    method: "POST",
    headers: key ? { authorization: `Bearer ${key}` } : {},
    body: JSON.stringify({ model, messages: [user], ...body }),
  });
}

async function statuses(count, send) {
  const found = [];
  while (found.length < count) found.push((await send()).status);
  return found;
}

describe("the services", () => {
  it("refuses any credential on the anonymous lanes", async () => {
    expect((await chat("kilo", {}, "placeholder")).status).toBe(401);
    expect((await chat("ovh", {}, "placeholder")).status).toBe(403);
    expect((await chat("kilo")).status).toBe(200);
  });

  it("shares Kilo's hourly limit among its models", async () => {
    simulator.services.kilo.hourly.limit = 1;
    await chat("kilo");
    const refused = await chat("kilo", { model: "acme/coder:free" });
    expect((await refused.json()).error.code).toBe("PROMOTION_MODEL_LIMIT_REACHED");
    expect(refused.headers.get("retry-after")).toBeNull();
  });

  it("gives each OVHcloud model two requests a minute", async () => {
    expect(await statuses(3, () => chat("ovh"))).toEqual([200, 200, 429]);
    expect((await chat("ovh", { model: "Qwen3-32B" })).status).toBe(200);
    simulator.clock.advance(60_000);
    expect((await chat("ovh")).status).toBe(200);
  });

  it("counts max_tokens on the Groq-like service, and refills continuously", async () => {
    const send = () => chat("groq", { max_tokens: 5995 });
    expect((await chat("groq", { max_tokens: 32_000 })).status).toBe(413);
    expect((await send()).headers.get("x-ratelimit-remaining-tokens")).toBe("2000");
    expect((await send()).headers.get("retry-after")).toBe("30");
    simulator.clock.advance(30_000);
    expect((await send()).status).toBe(200);
  });

  it("names the Gemini-like daily quota in the body alone", async () => {
    simulator.services.gemini.daily.limit = 1;
    await chat("gemini");
    simulator.clock.advance(3_600_000);
    expect(await (await chat("gemini")).text()).toContain("PerDay");
    simulator.clock.advance(19 * 3_600_000);
    expect((await chat("gemini")).status).toBe(200);
  });

  it("refuses on the NIM-like service during an outage", async () => {
    const now = simulator.clock.now();
    simulator.services.nim.outages.push({ fromMs: now, untilMs: now + 1000 });
    expect(await (await chat("nim")).text()).toContain("DEGRADED");
    simulator.clock.advance(1000);
    expect((await chat("nim")).status).toBe(200);
  });

  it("counts with each model's own tokenizer", async () => {
    const messages = [
      { role: "user", content: "Ünïcödé 日本語のテキスト <|endoftext|> ".repeat(20) },
    ];
    await chat("groq", { messages });
    await chat("groq", { messages, model: "llama-3.3-70b" });
    await chat("gemini", { messages });
    expect(new Set(simulator.calls.map((call) => call.inputTokens)).size).toBe(3);
  });
});

describe("strictness", () => {
  const tool_calls = [{ id: "1", function: { name: "read", arguments: "{}" } }];
  it.each([
    [[user, { role: "assistant", tool_calls }, user], "No tool message responds"],
    [[user, { role: "tool", tool_call_id: "1", content: "x" }], "must respond to a preceding"],
    [[user, { role: "assistant", content: "" }, user], "either content or tool_calls"],
    [[{ role: "user", content: "word ".repeat(20_000) }], "maximum context length is 16384"],
  ])("rejects an invalid conversation (case %#)", async (messages, complaint) => {
    const response = await chat("plain", { model: "small", messages });
    expect([response.status, await response.text()]).toEqual([
      400,
      expect.stringContaining(complaint),
    ]);
  });
});

describe("cues", () => {
  const stream = () => chat("plain", { stream: true });

  it("refuses the chosen requests without using up the script", async () => {
    simulator.script = steps("one", "two");
    simulator.cues.push({ after: 1, times: 2, fault: { kind: "refuse", with: "overload" } });
    expect(await statuses(4, stream)).toEqual([200, 503, 503, 200]);
    expect(simulator.calls.at(-1).reply.text).toBe("two");
  });

  it("cuts the connection part-way", async () => {
    simulator.cues.push({ fault: { kind: "cut", afterText: "Half" } });
    await expect((await stream()).text()).rejects.toThrow("terminated");
  });

  it("fails inside a 200", async () => {
    simulator.cues.push({ fault: { kind: "stream-error", error: { message: "boom" } } });
    const response = await stream();
    expect([response.status, await response.text()]).toEqual([
      200,
      expect.stringContaining("boom"),
    ]);
  });

  it("sends only keep-alives while it stalls", async () => {
    simulator.cues.push({ fault: { kind: "stall" } });
    const { value } = await (await stream()).body.getReader().read();
    expect(Buffer.from(value).toString()).toMatch(/^(: keep-alive\n\n)+$/);
  });
});
