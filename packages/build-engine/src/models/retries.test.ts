import { createEventBus } from "@mariozechner/pi-coding-agent";
import { expect, it, vi } from "vitest";
import { SILENCE } from "./failure.ts";
import { trackRetries } from "./retries.ts";

vi.mock("@pi-thrift/quota/waits/countdown", () => ({
  countDown: async (untilMs) => vi.setSystemTime(untilMs),
}));

const HOUR_MS = 3_600_000;

async function triesUntilStuck(failure) {
  const deps = { pi: { events: createEventBus() }, signal: new AbortController().signal };
  const events = [];
  const retries = trackRetries(deps, { provider: "p", id: "m" }, (event) => events.push(event));
  try {
    while (retries.failures < 1000) await retries.wait(failure());
  } catch (error) {
    expect(error.message).toContain(`p/m has failed ${retries.failures} times`);
  } finally {
    vi.useRealTimers();
  }
  return { tries: retries.failures, pushes: events.filter(({ long }) => long).length };
}

it.each([
  ["replies badly", () => ({ action: "retry", why: "" }), { tries: 7, pushes: 0 }],
  ["stays silent", () => SILENCE, { tries: 31, pushes: 1 }],
  [
    "always says to come back in ten hours",
    () => ({ action: "wait", why: "", readyAtMs: Date.now() + 10 * HOUR_MS }),
    { tries: 4, pushes: 1 },
  ],
])("gives up on a model that %s", async (_, failure, expected) => {
  expect(await triesUntilStuck(failure)).toEqual(expected);
});
