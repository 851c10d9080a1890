import { expect, it } from "vitest";
import { A, B, C } from "../../src/free-pool/pooled.ts";
import { simulatePool } from "../../src/free-pool/simulated-pool.ts";

const KILO = "free-kilo/kilo-auto/free";
/** As a pool of services is, once its members have been filled in. */
const ranked = (...members) => ({ services: ["kilo"], members });
const USER = { role: "user", content: "Go", timestamp: 0 };
const lastBy = (name, stopReason) => {
  const [provider, model] = name.split("/");
  return { messages: [USER, { role: "assistant", content: [], provider, model, stopReason }] };
};

async function answerer(simulated, pool, options) {
  await simulated.ask(pool, 500, options);
  return simulated.sent.at(-1).model;
}

it("stays on one member through a turn, and returns to the strongest at the next", async () => {
  const simulated = simulatePool();
  expect(await answerer(simulated, ranked(A, B), lastBy(B, "toolUse"))).toBe(B);
  expect(await answerer(simulated, ranked(A, B), lastBy(B, "stop"))).toBe(A);
  expect(await answerer(simulated, { members: [A, B] }, lastBy(B, "toolUse"))).toBe(A);
});

it("gives the judge a model that did not build, and the builder's if no other answers", async () => {
  const simulated = simulatePool();
  const judge = { role: "judge", avoid: [A, B] };
  expect(await answerer(simulated, ranked(A, B, C), judge)).toBe(C);
  simulated.fault = (model) => (model === C ? { status: 503 } : undefined);
  expect(await answerer(simulated, ranked(A, B, C), judge)).toBe(A);
});

it("gives a fold the member with most to spare", async () => {
  expect(await answerer(simulatePool(), ranked(KILO, A, B), { role: "fold" })).toBe(B);
});

it("keeps the last of the strongest member's requests from builders, for the judge", async () => {
  const simulated = simulatePool();
  for (let at = 0; at < 210; at++) await simulated.ask(ranked(KILO, A), 500, { role: "builder" });

  expect(simulated.sent.filter(({ model }) => model === KILO)).toHaveLength(190);
  expect(await answerer(simulated, ranked(KILO, A), { role: "judge" })).toBe(KILO);
});

it("spreads builders that ask at once over the members", async () => {
  const simulated = simulatePool();
  const build = () => simulated.ask(ranked(A, B, C), 500, { role: "builder" });

  await Promise.all([build(), build(), build()]);

  expect(simulated.sent.map(({ model }) => model).sort()).toEqual([A, B, C]);
});
