import * as fc from "fast-check";
import * as v from "valibot";
import { describe, expect, it } from "vitest";
import { KILO, kiloRow, NOW, PAID, readKilo, variants } from "../../test/fixtures.ts";
import { Listing, stateOf } from "../listing.ts";
import { piModel } from "../provider.ts";

const judged = (fields, id = "a/b") => readKilo({ list: [kiloRow(id, fields)] }).models[0];
const state = (fields, id) => stateOf(judged(fields, id), NOW);
const priced = (extra) => ({ pricing: { prompt: "0", completion: "0", ...extra } });

describe("what Kilo's evidence shows", () => {
  it("needs no :free suffix, and is not swayed by one", () => {
    expect(state({}, "stealth/anything")).toBe("free");
    expect(state(PAID, "acme/looks:free")).toBe("paid");
  });

  it("does not take zero prices for the flag", () => {
    expect(state({ isFree: false })).toBe("paid");
    expect(state({ isFree: undefined })).toBe("unverified");
    expect(state({ isFree: "true" })).toBe("unverified");
  });

  it.each([
    [{ web_search: "0.01" }, "web_search price is above zero"],
    [{ a_new_charge: 1e-12 }, "a_new_charge price is above zero"],
    [{ prompt: "-1" }, "prompt price is not fixed"],
    [{ completion: "" }, "completion price is unreadable"],
    [{ overrides: [{ prompt: "1" }] }, "overrides price is unreadable"],
    [{ prompt: null }, "does not give its token prices"],
  ])("doubts a flagged model with %j", (extra, reason) => {
    expect(judged(priced(extra))).toMatchObject({
      verdict: "unverified",
      reason: expect.stringContaining(reason),
    });
  });

  it("does not count a discount or an empty field as a charge", () => {
    expect(state(priced({ discount: 0.5, image: null, request: 0 }))).toBe("free");
  });

  it("doubts a free router that may pick a paid model", () => {
    const router = kiloRow("auto", { autoRouting: { models: ["dear"] } });
    const [model] = readKilo({ list: [router, kiloRow("dear", PAID)] }).models;
    expect(model.reason).toContain("may route to dear");
    expect(model.verdict).toBe("unverified");
  });

  it("doubts a model that is listed as both free and paid, in either order", () => {
    const rows = [kiloRow("x"), kiloRow("x", PAID), kiloRow("x")];
    for (const list of [rows, rows.slice(1)]) {
      expect(readKilo({ list }).models.map(({ verdict }) => verdict)).toEqual(["unverified"]);
    }
  });

  it("keeps classifiers, and models that write images or sound, out of chat", () => {
    const writes = (...output_modalities) => ({ architecture: { output_modalities } });
    expect(state({ supported_parameters: [] }, "acme/content-safety:free")).toBe("classifier");
    expect(state({ supported_parameters: [] }, "acme/llama-guard")).toBe("classifier");
    expect(state({}, "acme/vanguard-coder")).toBe("free");
    expect(state(writes("text", "audio"))).toBe("speech");
    expect(state(writes("image", "text"))).toBe("image");
    expect(state(writes("embeddings"))).toBe("embedding");
  });

  it("offers a chat model without tools, labelled so", () => {
    const model = judged({ supported_parameters: [] });
    expect(stateOf(model, NOW)).toBe("free");
    expect(piModel(KILO, model).name).toBe("a/b (no tools)");
  });

  it("picks the adapter that the model needs, or says why there is none", () => {
    expect(judged({ opencode: { ai_sdk_provider: "openai" } }).api).toBe("openai-responses");
    const other = judged({ opencode: { ai_sdk_provider: "anthropic" } });
    expect(stateOf(other, NOW)).toBe("unsupported");
    expect(other.unsupported).toContain('"anthropic" transport');
  });

  it.each([
    [null, "free"],
    ["2098-12-31", "free"],
    ["2027-03-02", "deprecated"],
    ["2027-03-01", "retired"],
    ["2027-02-30", "unverified"],
    [17, "unverified"],
  ])("reads the expiry date %s as %s", (expiration_date, expected) => {
    expect(state({ expiration_date })).toBe(expected);
  });
});

describe("Kilo's limits and modes", () => {
  it("leaves unknown limits unknown, and registers cautious ones", () => {
    const model = judged({ context_length: "big", top_provider: { max_completion_tokens: null } });
    expect([model.contextTokens, model.outputTokens]).toEqual([undefined, undefined]);
    expect(piModel(KILO, model)).toMatchObject({ contextWindow: 32_768, maxTokens: 4096 });
  });

  it("takes the smaller context, and never asks for all of it as output", () => {
    const top_provider = { context_length: 64_000, max_completion_tokens: 128_000 };
    expect(piModel(KILO, judged({ top_provider }))).toMatchObject({
      contextWindow: 64_000,
      maxTokens: 16_000,
    });
  });

  it("takes a mode's level from its value where its name is not one", () => {
    const { modes } = judged(variants({ instant: "none", thinking: "medium", max: "xhigh" }));
    expect(modes.map(({ level }) => level)).toEqual(["off", "medium", "max"]);
  });

  it("takes only thinking fields from a mode", () => {
    const high = { reasoning: { effort: "high" }, model: "acme/premium", models: ["x"] };
    const { modes } = judged({ opencode: { variants: { high, broken: 7 } } });
    expect(modes.map(({ fields }) => fields)).toEqual([{ reasoning: { effort: "high" } }]);
  });
});

describe("odd rows", () => {
  it("cost themselves, not the list", () => {
    const list = [null, 5, { id: 7 }, kiloRow("bad\u001b[2Jid"), kiloRow("good")];
    expect(readKilo({ list })).toMatchObject({ oddRows: 4, models: [{ id: "good" }] });
  });

  it("lose their control characters", () => {
    expect(judged({ name: "A\u001b[31m\u0007B\nC\u202e" }).name).toBe("AB C");
  });

  it("always give a model that can be stored, and never make a paid one free", () => {
    const keys = [...Object.keys(kiloRow("")), "opencode", "expiration_date", "preferredIndex"];
    const key = fc.constantFrom(...keys.filter((each) => each !== "id"));
    const property = fc.property(key, fc.jsonValue(), (field, value) => {
      const model = judged({ ...PAID, [field]: value });
      expect(v.is(Listing, JSON.parse(JSON.stringify(model)))).toBe(true);
      expect(model.verdict).not.toBe("free");
    });
    fc.assert(property, { seed: 3, numRuns: 500 });
  });
});
