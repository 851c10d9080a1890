import { join } from "node:path";
import { describe, expect, it } from "vitest";
import sample from "../../samples/v1/waterfall-marks.json" with { type: "json" };
import { openMarks } from "./marks.ts";

const { anthropic: barred, openai: spent } = sample.rungs;
const path = join(import.meta.dirname, "../../samples/v1/waterfall-marks.json");
const marks = openMarks(path, expect.unreachable);

describe("a mark from version 1", () => {
  it("holds for its login until the reset", () => {
    expect(marks.get("openai", spent.login, spent.untilMs - 1)).toEqual(spent);
    expect(marks.get("openai", spent.login, spent.untilMs)).toBeUndefined();
    expect(marks.get("openai", "another", spent.untilMs - 1)).toBeUndefined();
  });

  it("bars a login through its renewal, but not a new one", () => {
    expect(marks.get("anthropic", "another", barred.atMs + 1)).toBeUndefined();
    expect(marks.get("anthropic", "renewed", barred.renewAtMs)).toEqual(barred);
  });
});
