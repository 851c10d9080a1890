import { setImmediate } from "node:timers/promises";
import { afterEach, expect, it, vi } from "vitest";
import { watchForStall } from "./stall.ts";

afterEach(() => vi.useRealTimers());

const REMOTE = {
  provider: "acme",
  id: "m",
  baseUrl: "https://acme.test",
  api: "openai-completions",
};
const LOCAL = { ...REMOTE, provider: "ollama", baseUrl: "http://localhost:11434/v1" };
const text = (delta) => ({ type: "text_delta", delta });
const thinking = (delta) => ({ type: "thinking_delta", delta });
const THINKS = { type: "thinking_start" };

/** How a reply ends that is made of these events and pauses, in seconds, under a limit of 90. */
async function ending(parts, options = {}) {
  vi.useFakeTimers();
  async function* start() {
    for (const part of parts) {
      if (typeof part !== "number") yield part;
      else await new Promise((resolve) => setTimeout(resolve, part * 1000));
    }
    yield { type: "done" };
  }
  const all = Array.fromAsync(
    watchForStall({ model: REMOTE, limitMs: 90_000, fetch, ...options }, start),
  );
  await vi.runAllTimersAsync();
  return (await all).at(-1).type;
}

it.each([
  ["before any output", [91]],
  ["after the first word", [text("Let"), 91]],
  ["in the middle of a call", [{ type: "toolcall_delta", delta: '{"pa' }, 91]],
  ["in thinking that was being shown", [THINKS, thinking("Hm"), 91]],
  ["behind blank output", [60, text(" \n"), { type: "toolcall_delta", delta: "" }, 60]],
  ["in hidden thinking that never ends", [THINKS, 361]],
])("sees a stall %s", async (_, parts) => {
  expect(await ending(parts)).toBe("stalled");
});

it.each([
  ["steady output", [89, text("a"), 89, text("b"), 89], {}],
  ["hidden thinking", [THINKS, 300], {}],
  ["summaries", [THINKS, thinking("Hm"), 300], { model: { ...REMOTE, api: "openai-responses" } }],
  [
    "a model asked to think hard",
    [300],
    { model: { ...REMOTE, reasoning: true }, reasoning: "max" },
  ],
  ["a local model's start", [600], { model: LOCAL }],
  ["anything, with no limit", [9000], { limitMs: 0 }],
])("waits for %s", async (_, parts, options) => {
  expect(await ending(parts, options)).toBe("done");
});

it("holds a local model to the limit once it has begun, and its cloud models always", async () => {
  expect(await ending([text("a"), 91], { model: LOCAL })).toBe("stalled");
  expect(await ending([91], { model: { ...LOCAL, id: "big:cloud" } })).toBe("stalled");
});

it.each([
  ['data: {"choices":[{"finish_reason":"stop"}]}\n\n', "done"],
  ['data: {"candidates":[{"finishReason": "STOP"}]}\n\n', "done"],
  ['data: {"type":"response.completed"}\n\n', "done"],
  ['data: {"type":"message_stop"}\n\n', "done"],
  ['data: {"choices":[{"finish_reason":null},{"finish_reason":""}]}\n\n', "stalled"],
  [`data: ${JSON.stringify({ content: '"finish_reason":"stop"\ndata: [DONE]' })}\n\n`, "stalled"],
])("with the stream left open after %j, ends as %s", async (body, type) => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const bytewise = new ReadableStream({
    start(controller) {
      for (const byte of Buffer.from(body)) controller.enqueue(Uint8Array.of(byte));
    },
  });
  async function* start({ fetch }) {
    await (await fetch("")).text();
    yield { type: "done" };
  }
  const options = { model: REMOTE, limitMs: 90_000, fetch: async () => new Response(bytewise) };
  const all = Array.fromAsync(watchForStall(options, start));
  await setImmediate();
  await vi.runAllTimersAsync();
  expect((await all).at(-1).type).toBe(type);
});
