import { expect, it } from "vitest";
import { ranksOf } from "./ranks.ts";
import { scoreOf, scoresFrom } from "./scores.ts";

const scores = scoresFrom("an index", [
  { id: "acme/bolt:free", alias: "acme/NVIDIA-Bolt-30B-A3B-BF16", score: 20 },
  { id: "meta-llama/llama-3.3-70b-instruct", score: 10 },
  { id: "qwen/qwen3-8b", score: 8 },
  { id: "one/twin", score: 1 },
  { id: "another/twin", score: 2 },
  { id: "acme/new", score: undefined },
]);

it.each([
  ["other-host/bolt", 20],
  ["acme/bolt-30b-a3b", 20],
  ["Meta-Llama-3_3-70B-Instruct", 10],
  ["qwen3:8b", 8],
  ["Qwen3-8B-Q4_K_M.gguf", 8],
  ["qwen3:32b", undefined],
  ["acme/bolt-mini", undefined],
  ["one/twin", undefined],
  ["acme/new", undefined],
  ["constructor", undefined],
])("matches %s to the score %s", (id, score) => {
  expect(scoreOf(scores, id)).toBe(score);
});

it("ranks as the pool does, then by tools and score, and says why", () => {
  const entry = (id, tools = true) => ({ name: `p/${id}`, model: { id, tools } });
  const entries = [entry("bolt", false), entry("new"), entry("qwen3-8b"), entry("tried")];
  const fromPool = ["p/gone", "p/tried"].map((name) => ({ name, reason: "9 good replies" }));
  expect([...ranksOf(entries, scores, fromPool)]).toEqual([
    ["p/tried", { place: 1, reason: "9 good replies" }],
    ["p/qwen3-8b", { place: 2, reason: "score 8 (an index)" }],
    ["p/new", { place: 3, reason: "no published score" }],
    ["p/bolt", { place: 4, reason: "no tools, so it cannot read or edit files" }],
  ]);
});
