import { expect, it } from "vitest";
import { newPool } from "../settings.ts";
import { addTo } from "../state/track-records.ts";
import { membershipOf } from "./members.ts";
import { editOutcome } from "./outcomes.ts";
import { rank } from "./rank.ts";

const model = (name, score, rest = {}) => ({
  name,
  serviceId: name.split("/")[0],
  score,
  tools: true,
  local: false,
  mayTrain: false,
  ...rest,
});
const names = (ranked) => ranked.map(({ name }) => name);
function records(counts) {
  const state = { models: {} };
  for (const [name, more] of Object.entries(counts)) addTo(state, name, more);
  return state.models;
}
const THREE = [model("a/weak", 10), model("a/strong", 40), model("b/fair", 30)];

it("ranks by score, with a local model last whatever its score", () => {
  const ranked = rank([model("home/best", 90, { local: true }), ...THREE], {});
  expect(names(ranked)).toEqual(["a/strong", "b/fair", "a/weak", "home/best"]);
  expect([ranked[0].reason, ranked[3].reason]).toEqual(["score 40", "local, so the last resort"]);
});

it.each([
  ["lost replies", { good: 10, lost: 10 }, "10 lost"],
  ["failed edits", { good: 30, edits: 20, failedEdits: 14 }, "14 of 20 edits failed"],
  ["failed steps", { good: 30, passedSteps: 1, failedSteps: 9 }, "1 of 10 steps passed"],
  ["slowness", { good: 3, outputTokens: 600, durationMs: 600_000 }, "1 token a second"],
])("moves a model down for %s, and says so", (_, record, reason) => {
  const ranked = rank(THREE, records({ "a/strong": record }));
  expect(ranked[0].name).toBe("b/fair");
  expect(ranked.find(({ name }) => name === "a/strong").reason).toContain(reason);
});

it("lets one mishap decide nothing", () => {
  expect(rank(THREE, records({ "a/strong": { lost: 1 } }))[0].name).toBe("a/strong");
});

it("tries unscored models one at a time, after the best, until each has a record", () => {
  const models = [...THREE, model("c/new"), model("c/newer")];
  expect(rank(models, {})[1]).toEqual({ name: "c/new", reason: "no published score, on trial" });
  const after = names(rank(models, records({ "c/new": { good: 2, lost: 8 } })));
  expect([after[1], after.at(-1)]).toEqual(["c/newer", "c/new"]);
});

it("lets a model that has improved recover", () => {
  const state = { models: records({ "a/strong": { lost: 400 } }) };
  for (let at = 0; at < 1000; at++) addTo(state, "a/strong", { good: 1 });
  expect(rank(THREE, state.models)[0].name).toBe("a/strong");
});

it("puts pinned models first, and leaves out the excluded, the toolless and other services", () => {
  const catalog = [...THREE, model("a/chat", 99, { tools: false }), model("a/bad", 50)];
  const members = [{ model: "a/weak" }];
  const saved = { ...newPool(), services: ["a"], members, exclude: ["a/bad"] };
  const { pool } = membershipOf(saved, catalog, {}, {});
  expect(pool.members.map((each) => each.model)).toEqual(["a/weak", "a/strong"]);
});

it.each([true, undefined])("holds back a model whose training is now %s", (mayTrain) => {
  const catalog = [model("a/old", 1), model("a/new", 2, { mayTrain })];
  const saved = { ...newPool(), services: ["a"] };
  const held = membershipOf(saved, catalog, {}, { a: { mayTrain: false } });
  const accepted = membershipOf(saved, catalog, {}, { a: { mayTrain: true } });
  expect([[...held.reasons.keys()], held.changed]).toEqual([["a/old"], ["a"]]);
  expect([[...accepted.reasons.keys()], accepted.changed]).toEqual([["a/new", "a/old"], []]);
});

it("counts a reply's edits once, against the member that wrote them", () => {
  const reply = { role: "assistant", provider: "a", model: "strong" };
  const result = (toolName, isError) => ({ role: "toolResult", toolName, isError });
  const turn = [reply, result("edit", true), result("edit", false), result("bash", true)];
  expect(editOutcome(turn)).toEqual(["a/strong", { edits: 2, failedEdits: 1 }]);
  expect(editOutcome([...turn, reply, { role: "user" }])).toBeUndefined();
});
