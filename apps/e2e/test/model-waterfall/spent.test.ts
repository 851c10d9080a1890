// The rest of this behaviour is in ../long/model-waterfall-spent.test.ts.
import { expect, it } from "vitest";
import { CLAUDE, HOUR, onPlans, route, spend } from "./support.ts";

it("under switch, print mode goes on after one refusal a plan, and the next process needs none", async () => {
  await using box = await onPlans({ whenSpent: "switch" }, { start: CLAUDE });
  spend(box, "anthropic", HOUR);
  spend(box, "openai-codex", HOUR);

  const runs = [await box.run("-p", "Hello"), await box.run("-p", "Hello")];

  expect(runs).toMatchObject(Array(2).fill({ stdout: "Hello from the simulator.\n", exitCode: 0 }));
  expect(route(box)).toEqual(["anthropic 429", "openai-codex 429", "pool 200", "pool 200"]);
  expect(box.blockedHosts()).toEqual([]);
});
