import { describe, expect, it } from "vitest";
import { NOW, ovhEntry, ovhRow, readOvh } from "../../test/fixtures.ts";
import { stateOf } from "../listing.ts";

const judged = (catalog, row = ovhRow("Big-32B")) => readOvh({ list: [row], catalog }).models[0];
const state = (fields) => stateOf(judged([ovhEntry("Big-32B", fields)]), NOW);

describe("what OVHcloud's evidence shows", () => {
  it("goes by the anonymous lane, whatever the price", () => {
    expect(judged([ovhEntry("Big-32B")])).toMatchObject({
      verdict: "free",
      price: "$0.1/$0.5",
      mayTrain: false,
      allowances: [{ requests: 2, windowMs: 60_000, scope: "model" }],
    });
    const priceless = ovhRow("Big-32B", { pricing: { prompt: "0", completion: "0" } });
    expect(judged([ovhEntry("Big-32B", { perMinute: null })], priceless)).toMatchObject({
      verdict: "unverified",
      reason: "OVHcloud documents no anonymous lane for it.",
    });
    expect(state({ perMinute: 0 })).toBe("unverified");
  });

  it("finds the catalog's row by name, slug or alias", () => {
    expect(judged([ovhEntry("Other", { id: "big-32b" })]).verdict).toBe("free");
    expect(judged([ovhEntry("Other", { aliases: ["Big-32B"] })]).verdict).toBe("free");
  });

  it("needs exactly one such row", () => {
    expect(judged([ovhEntry("Other")]).reason).toMatch(/^No row/);
    expect(judged([ovhEntry("Big-32B"), ovhEntry("Big-32B")]).reason).toMatch(/^More than one/);
  });

  it.each([
    [{ category: "LLM Guard" }, "classifier"],
    [{ category_v2: "Embeddings" }, "embedding"],
    [{ category_v2: "Audio", category: "Speech To Text" }, "speech"],
    [{ category_v2: "Image Generation" }, "image"],
    [{ category_v2: "Something New" }, "other"],
    [{ category_v2: null, category: "Visual LLM" }, "free"],
    [{ can: { streaming: false } }, "unsupported"],
    [{ available: false }, "unverified"],
    [{ available: false, end: "02/04/2027" }, "deprecated"],
    [{ end: "04/02/2027" }, "retired"],
    [{ end: "soon" }, "unverified"],
  ])("reads %j as %s", (fields, expected) => {
    expect(state(fields)).toBe(expected);
  });

  it("invents no mode for a model that thinks and lists no effort", () => {
    const modes = (can) => judged([ovhEntry("Big-32B", { can })]).modes;
    expect(modes({ reasoning: true })).toEqual([]);
    expect(modes({ reasoning_efforts: ["none", 4] })).toEqual([
      { name: "none", level: "off", fields: { reasoning_effort: "none" } },
    ]);
  });

  it("loses only the odd rows of either source", () => {
    const result = readOvh({ list: [{}, ovhRow("A")], catalog: [null, {}, ovhEntry("A")] });
    expect(result).toMatchObject({ oddRows: 3, models: [{ id: "A", verdict: "free" }] });
  });
});
