import { describe, expect, it } from "vitest";
import { modelsFile } from "../../src/connections.ts";
import { A, B, C, modelsCalled, ON_POOL, pooled, refuse } from "../../src/free-pool/pooled.ts";
import { until } from "../../src/index.ts";

const VAGUE = { status: 400, body: { error: { message: "Provider returned error", code: 400 } } };
const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

async function promptWithImage(pi) {
  const images = [{ type: "image", data: PIXEL, mimeType: "image/png" }];
  await pi.send({ type: "prompt", message: "Look", images });
  await until(() => pi.events.some(({ type }) => type === "agent_settled"));
}

describe("a 400 that blames nothing", () => {
  it("goes to another member, and the first rests once that has answered", async () => {
    await using box = await pooled({});
    box.simulator.cues.push(refuse(VAGUE, { model: "a", times: 9 }));
    const pi = await box.rpc(...ON_POOL);
    await pi.prompt("Hello");
    await pi.prompt("Again");
    expect(modelsCalled(box)).toEqual(["a", "b", "b"]);
  });

  it("is shown when the next member refuses too, and then neither rests", async () => {
    await using box = await pooled({ members: [A, B, C] });
    box.simulator.cues.push(refuse(VAGUE, { times: 2 }));
    const pi = await box.rpc(...ON_POOL);
    const failed = JSON.stringify(await pi.prompt("Hello"));
    await pi.prompt("Again");
    expect(failed).toContain("sim-plain/b refused the request (400) and gave no reason");
    expect(modelsCalled(box)).toEqual(["a", "b", "a"]);
  });
});

it.each([
  ["a bare 413", { status: 413, body: "" }, "1. sim-plain/a: ready\n   No limit known yet\n2."],
  [
    "a 500",
    { status: 500, body: { error: { message: "image input is not supported" } } },
    "1. sim-plain/a: ready; refused images, so gets none until",
  ],
])("holds %s for a screenshot against that request alone", async (_, answer, status) => {
  await using box = await pooled({});
  box.simulator.cues.push(refuse(answer));
  const pi = await box.rpc(...ON_POOL);

  await promptWithImage(pi);
  expect(await pi.command("/free-pool status")).toContain(status);
  await pi.send({ type: "new_session" });
  await pi.prompt("word ".repeat(5000));

  expect(modelsCalled(box)).toEqual(["a", "b", "a"]);
});

it("takes the Retry-After of a member on Google's adapter", async () => {
  await using box = await pooled({ members: ["gem/a", B] });
  const { providers } = modelsFile(box.simulator);
  const baseUrl = `${box.simulator.url}/gem`;
  providers.gem = { ...providers["sim-plain"], api: "google-generative-ai", baseUrl };
  box.configure("models.json", { providers });
  const answer = { status: 429, headers: { "retry-after": "500" }, body: { error: { code: 429 } } };
  box.simulator.routes.set("/gem/models/a:streamGenerateContent", () => answer);
  const pi = await box.rpc(...ON_POOL);
  await pi.prompt("Hello");
  expect(await pi.command("/free-pool status")).toMatch(/gem\/a: request limit, back in [78]m/);
});

it("calls Kilo's unstated wait a guess, and keeps trying when asked to", async () => {
  const members = ["free-kilo/kilo-auto/free", "free-kilo/acme/coder:free"];
  const options = { extensions: ["catalog", "free-pool"], sharedClock: true };
  await using box = await pooled({ members }, options);
  const body = { error: "Rate limit exceeded", error_type: "rate_limit_exceeded" };
  box.simulator.cues.push(refuse({ status: 429, body }, { times: 2 }));
  const pi = await box.rpc(...ON_POOL);
  const asked = [];
  pi.onDialog = ({ title, message }) => asked.push(`${title} ${message}`) > 0;

  const answered = pi.prompt("Hello");
  for (const waits of [1, 2]) {
    await until(() => asked.length > 0 && box.simulator.calls[waits - 1]?.status);
    const seen = pi.events.length;
    await until(() => pi.events.slice(seen).some((event) => /pool in 4m/.test(event.statusText)));
    box.simulator.clock.advance(270_000);
  }
  await answered;

  expect(asked).toEqual([expect.stringMatching(/Keep trying until it works\?.*has not said when/)]);
  expect(box.simulator.calls.map(({ status }) => status)).toEqual([429, 429, 200]);
});
