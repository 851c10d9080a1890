import { seededRandom } from "@pi-thrift/simulator";
import { expect, it } from "vitest";
import { A, B, C, ON_POOL, pooled } from "../../src/free-pool/pooled.ts";
import { until } from "../../src/index.ts";

const PROCESSES = 8;
const KILLED = 3;

/** Every Pi prompts until the pool gives it an error. Some are killed as the calls come in. */
async function crowd(box, withinCalls) {
  const random = seededRandom(4);
  const pis = await Promise.all(Array.from({ length: PROCESSES }, () => box.rpc(...ON_POOL)));
  const start = box.simulator.calls.length;
  const kills = pis.slice(0, KILLED).map(async ({ child }) => {
    const at = start + 1 + Math.floor(random() * withinCalls);
    await until(() => box.simulator.calls.length >= at);
    child.kill("SIGKILL");
  });
  const ends = pis.map(async (pi) => {
    for (;;) {
      const last = (await pi.prompt("Hello")).findLast(({ type }) => type === "message_end");
      if (last.message.errorMessage) return last.message.errorMessage;
    }
  });
  const [settled] = await Promise.all([Promise.allSettled(ends), ...kills]);
  return settled.slice(KILLED).map(({ value, reason }) => value ?? reason);
}

it("keeps exact weights among eight Pi processes, with some killed", async () => {
  const weights = { a: 3, b: 4, c: 1 };
  const members = [A, B, C].map((model) => ({ model, weight: weights[model.at(-1)] }));
  await using box = await pooled({ members, schedule: "round-robin", cycles: 20 });

  const endings = await crowd(box, 100);

  expect(endings).toEqual(endings.map(() => expect.stringContaining("are used up")));
  const calls = Object.groupBy(box.simulator.calls, ({ model }) => model);
  const wasted = Object.entries(weights).map(([id, weight]) => 20 * weight - calls[id].length);
  // A process that is killed between saving and sending wastes that one request.
  expect(Math.min(...wasted)).toBeGreaterThanOrEqual(0);
  expect(wasted.reduce((sum, each) => sum + each)).toBeLessThanOrEqual(KILLED);
});

it("passes no advertised limit among eight Pi processes, with some killed", async () => {
  const members = ["sim-groq/openai/gpt-oss-120b", "free-ovh/gpt-oss-120b", "free-ovh/Qwen3-32B"];
  await using box = await pooled(
    { members, waitSeconds: 0 },
    { extensions: ["catalog", "free-pool"] },
  );
  box.simulator.services.groq.meters.TPM.limit = 40_000;
  box.simulator.services.ovh.minute.limit = 10;
  await box.run(...ON_POOL, "-p", "Learn Groq's limit from its headers");

  const endings = await crowd(box, 12);

  expect(endings).toEqual(endings.map(() => expect.stringContaining("the wait ran out")));
  expect(box.simulator.calls.length).toBeGreaterThanOrEqual(20 - KILLED);
  expect(box.simulator.calls.filter(({ status }) => status > 200)).toEqual([]);
});
