import { expect, it } from "vitest";
import { formatUsd } from "./prices.ts";
import { billingOf, trainingBlock } from "./rules.ts";

const ZERO = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
const CONSENT = { billing: {}, training: "never", path: "" };
const HERE = "http://127.0.0.1:4000/v1";
const [OPENROUTER, NIM] = ["https://openrouter.ai/api/v1", "https://integrate.api.nvidia.com/v1"];
const [ZAI, ZAI_PLAN] = ["https://api.z.ai/api/paas/v4", "https://api.z.ai/api/coding/paas/v4"];

const connection = (provider, id, baseUrl, cost) => ({
  model: { provider, id, baseUrl, cost: { ...ZERO, ...cost } },
});

it.each([
  ["mine", "model", HERE, { cacheRead: 0.1 }],
  ["mine", "model", HERE, { tiers: [{ ...ZERO, input: 1 }] }],
  ["mine", "model", HERE, { input: -1 }],
  ["mine", "openrouter/auto", HERE],
  ["mine", "model", "https://example.com/v1"],
  ["mine", "model:free", "https://example.com/v1"],
  ["mine", "model", OPENROUTER],
  ["constructor", "model", ""],
  ["openrouter", "auto", "http://127.0.0.1:1234/v1"],
  ["openrouter", "model:free:online", OPENROUTER],
  ["google", "gemma", HERE],
  ["nvidia", "model", "https://example.com/v1"],
  ["nvidia", "model", NIM, { input: 1 }],
  ["zai", "glm-4.7-flash", ZAI_PLAN],
  ["mine", "glm-5.3-flash", ZAI],
  ["ollama", "model:cloud", "https://ollama.com/v1"],
])("needs an answer for %s/%s at %s (%#)", (...model) => {
  expect(billingOf(connection(...model), CONSENT)).toBe("unanswered");
});

it.each([
  ["mine", "model", HERE],
  ["ollama", "model", HERE, { input: 1 }],
  ["mine", "model:free", OPENROUTER],
  ["mine", "model", NIM],
  ["mine", "glm-4.7-flash", ZAI],
])("needs no answer for %s/%s at %s", (...model) => {
  expect(billingOf(connection(...model), CONSENT)).toBe("unbillable");
});

it("needs no answer for a router that the catalog has found to be free", () => {
  const router = connection("free-kilo", "openrouter/free", "https://api.kilo.ai/api/gateway");
  expect(billingOf({ ...router, free: {} }, CONSENT)).toBe("unbillable");
});

it.each([
  ["mine", "https://api.groq.com/openai/v1", false],
  ["mine", ZAI, false],
  ["groq", "https://example.com/v1", true],
  ["nvidia", NIM, true],
  ["mine", HERE, true],
])('under "never", whether %s at %s is barred: %s', (provider, baseUrl, barred) => {
  expect(trainingBlock(connection(provider, "model", baseUrl), CONSENT) !== undefined).toBe(barred);
});

it("never rounds an amount down to nothing", () => {
  expect([20, 0.6, 0.075, 1234.567, 0.000_004_2].map(formatUsd).join(" ")).toBe(
    "$20 $0.60 $0.075 $1,234.57 $0.0000042",
  );
});
