import { describe, expect, it } from "vitest";
import { footerLines } from "./compact-footer.ts";

const FACTS = {
  folder: "a-long-project",
  context: "12%/131K",
  model: "acme/coder:free",
  thinking: "high",
  statuses: ["free K4 O2", "pool ok"],
};

describe("the compact footer", () => {
  it.each([
    [80, ["a-long-project · 12%/131K · acme/coder:free · high · free K4 O2 · pool ok"]],
    [65, ["a-long-project · 12%/131K · acme/coder:free · high · free K4 O2"]],
    [44, ["a-long-… · 12%/131K · acme/coder:free · high"]],
    [35, ["12%/131K · acme/coder:free · high"]],
    [25, ["acme/coder:free · high"]],
    [17, ["acme/coder:free ·", "high"]],
  ])("keeps the model's id whole at %i columns", (width, lines) => {
    expect(footerLines(FACTS, width)).toEqual(lines);
  });
});
