import { cautiousTokens } from "@pi-thrift/quota/size/estimate";
import { expect, it } from "vitest";
import { open } from "../engine/state.ts";
import { builderBrief } from "./briefs.ts";

const step = {
  title: "The step",
  detail: "d".repeat(2000),
  serves: ["R1"],
  check: "c".repeat(400),
};

function longBuild() {
  const build = open({ type: "requested", id: "b", request: "word ".repeat(4000), folder: "" });
  const steps = Array.from({ length: 100 }, (_, at) => ({ ...step, title: `Step ${at}` }));
  const plan = { requirements: [{ id: "R1", text: "word" }], phases: [{ title: "All", steps }] };
  const done = steps.slice(0, 90).map(({ title }) => ({ title, notes: "note ".repeat(100) }));
  return { ...build, revisions: [{ plan }], progress: { ...build.progress, step: 90, done } };
}

it.each([100, 2100, 40_000])("keeps the step whole in a brief of %i tokens", (tokens) => {
  const brief = builderBrief(longBuild(), { title: step.title, step }, [], tokens);
  expect(brief).toContain(step.detail);
  expect(brief).toContain(step.check);
  expect(cautiousTokens(brief)).toBeLessThanOrEqual(Math.max(tokens + 20, 950));
});

it("drops the oldest notes first, even with room to spare", () => {
  const brief = builderBrief(longBuild(), { title: step.title, step }, [], 40_000);
  expect(brief).toContain("Step 89: note");
  expect(brief).not.toContain("Step 0: note");
  expect(brief).toContain("Step 90 (now)");
});
