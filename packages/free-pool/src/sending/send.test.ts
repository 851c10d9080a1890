import { afterEach, expect, it, vi } from "vitest";
import { send } from "./send.ts";

afterEach(() => vi.useRealTimers());

/** The outcome when a member sends `first`, and its answer only after the response-start limit. */
async function slowAfter(first) {
  vi.useFakeTimers();
  const usage = { input: 1, cacheRead: 0, cacheWrite: 0 };
  const message = { content: [{ type: "text", text: "Done." }], stopReason: "stop", usage };
  async function* streamSimple() {
    yield first;
    await new Promise((resolve) => setTimeout(resolve, 2000));
    yield { type: "done", message };
  }
  const offer = { connection: { model: {} }, demand: {}, quirks: new Set() };
  const { signal } = new AbortController();
  const channel = { registry: { streamSimple }, options: {}, signal, silenceMs: 1000, emit() {} };
  const attempt = send({ member: {}, offer, messages: [] }, channel);
  await vi.runAllTimersAsync();
  return (await attempt).outcome;
}

it("does not time out a model that thinks without showing it", async () => {
  expect(await slowAfter({ type: "thinking_start" })).toMatchObject({ answered: true });
});

it("does not take blank text for a response", async () => {
  const { refusal } = await slowAfter({ type: "text_delta", delta: " " });
  expect(refusal).toEqual({ kind: "silence" });
});
