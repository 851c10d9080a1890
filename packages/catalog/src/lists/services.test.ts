import * as v from "valibot";
import { describe, expect, it } from "vitest";
import { kiloRow, NOW } from "../../test/fixtures.ts";
import { defaultBudget } from "../contract/budget.ts";
import { requestsPerDay } from "../contract/requests-per-day.ts";
import { stateOf } from "../listing.ts";
import { servicesIn } from "../services.ts";
import { CatalogSettings } from "../settings.ts";
import { readerFor } from "./index.ts";

const serviceOf = (id) => servicesIn(v.parse(CatalogSettings, {})).find((each) => each.id === id);
const modelsOf = async (id, list, more) =>
  (await readerFor(serviceOf(id)))({ list, ...more }).models;
const stateIn = async (id, row) => stateOf((await modelsOf(id, [row]))[0], NOW);

describe("what is free", () => {
  const zero = { prompt: "0", completion: "0" };
  it.each([
    ["a/b:free", zero, "free"],
    ["a/b", zero, "unverified"],
    ["a/b:free", { ...zero, request: "0.01" }, "unverified"],
    ["a/b:free", { prompt: "0" }, "unverified"],
    ["openrouter/auto:free", zero, "unverified"],
    ["openrouter/auto", { prompt: "-1", completion: "-1" }, "paid"],
  ])("at OpenRouter: %s at %o is %s", async (id, pricing, state) => {
    expect(await stateIn("openrouter", kiloRow(id, { pricing }))).toBe(state);
  });

  it.each([
    [{}, "free"],
    [{ pricing: [{ prompt_tokens_threshold: 200_000, input_price: 0 }] }, "free"],
    [{ pricing: [{ prompt_tokens_threshold: 200_000, input_price: 1e-6 }] }, "paid"],
    [{ caching_price: 1e-7 }, "paid"],
    [{ output_price: null }, "unverified"],
    [{ retires: NOW / 1000 - 1 }, "retired"],
    [{ retires: "soon" }, "unverified"],
  ])("at Requesty: a row at zero with %o is %s", async (fields, state) => {
    const row = { id: "a/b", input_price: 0, output_price: 0, ...fields };
    expect(await stateIn("requesty", row)).toBe(state);
  });

  it.each([
    ["nvidia", { id: "acme/listed-only" }, "unverified"],
    ["groq", { id: "a", active: false, supported_features: ["tools"] }, "unverified"],
    ["groq", { id: "whisper", output_modalities: ["transcription"] }, "other"],
    ["google", { name: "models/gemini-3.8-flash-image" }, "paid"],
    ["ollama", { name: "a:latest", remote_host: "https://ollama.com" }, "paid"],
    ["ollama", { name: "a:120b-cloud" }, "paid"],
    ["llama.cpp", { id: "a", status: { value: "unloaded" } }, "unsupported"],
    ["lmstudio", { key: "a", type: "llm", max_context_length: 131_072 }, "unsupported"],
  ])("at %s: %o is %s", async (id, row, state) => {
    expect(await stateIn(id, row)).toBe(state);
  });

  it("at Z.ai: the free ids that it lists, or all three if it lists none", async () => {
    const free = async (...ids) =>
      (
        await modelsOf(
          "zai",
          ids.map((id) => ({ id })),
        )
      ).filter(({ verdict }) => verdict === "free");
    expect(await free("glm-5.3-flash", "glm-4.7-flash")).toMatchObject([{ id: "glm-4.7-flash" }]);
    expect(await free("glm-5.3-flash")).toHaveLength(3);
    expect(await free()).toEqual([]);
  });
});

it("gives a model of llama.cpp's router the window that it was started with", async () => {
  const row = { id: "a", status: { value: "loaded", args: ["-c", "9000"] } };
  const props = [{ default_generation_settings: { n_ctx: 512 } }];
  expect(await modelsOf("llama.cpp", [row], { props })).toMatchObject([{ contextTokens: 9000 }]);
});

it("takes a budget and a day's requests from Groq's limits on tokens", async () => {
  const [model] = await modelsOf("groq", [{ id: "a", context_window: 131_072 }]);
  expect(defaultBudget({ service: serviceOf("groq"), model })).toBe(7000);
  expect(requestsPerDay([model.allowances, model.allowances])).toBe(50);
});
