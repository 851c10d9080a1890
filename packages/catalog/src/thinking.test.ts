import { getSupportedThinkingLevels } from "@mariozechner/pi-ai";
import { THINKING_LEVELS } from "@pi-thrift/core";
import { describe, expect, it } from "vitest";
import { KILO, kiloRecord, kiloRow, variants } from "../test/fixtures.ts";
import { piModel } from "./provider.ts";
import { resolveThinking } from "./thinking.ts";

function offerWith(efforts) {
  const [model] = kiloRecord([kiloRow("a", variants(efforts))]).models;
  return { name: "free-kilo/a", service: KILO, model };
}

describe("auto", () => {
  it.each([
    [{ none: "none", low: "low", high: "high" }, "none low low high high high high"],
    [
      { instant: "none", thinking: "high" },
      "instant thinking thinking thinking thinking thinking thinking",
    ],
    [{ low: "low", medium: "medium" }, "low low low medium medium medium medium"],
    [{ thinking: "high", high: "high" }, "high high high high high high high"],
    [{ ponder: "deeply" }, "- - - - - - -"],
    [{}, "- - - - - - -"],
  ])("maps each of Pi's levels to one of %j", (efforts, expected) => {
    const modes = THINKING_LEVELS.map(
      (level) => resolveThinking(offerWith(efforts), "auto", level).mode,
    );
    expect(modes.map((mode) => mode?.name ?? "-").join(" ")).toBe(expected);
  });

  it("offers Pi only the levels that the model has", () => {
    const { model } = offerWith({ instant: "none", thinking: "high", max: "max" });
    expect(getSupportedThinkingLevels(piModel(KILO, model))).toEqual(["off", "high", "max"]);
  });
});

describe("a choice", () => {
  const entry = offerWith({ none: "none", ponder: "deeply" });

  it("may be a mode that no Pi level equals", () => {
    expect(resolveThinking(entry, "ponder", "off").mode.fields.reasoning.effort).toBe("deeply");
  });

  it("of default is not off", () => {
    expect(resolveThinking(entry, "default", "off")).toEqual({ kind: "default" });
  });

  it("that is no longer advertised is not replaced", () => {
    expect(resolveThinking(entry, "high", "high")).toEqual({ kind: "gone" });
  });
});
