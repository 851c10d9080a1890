import { expect, it } from "vitest";
import { keyedBox } from "../../src/catalog/keyed.ts";
import { call, entriesOf, textOf } from "../../src/context-shaping/scenario.ts";

it("fits requests to a catalog model's small limit with no settings", async () => {
  await using box = await keyedBox({
    keyed: ["groq"],
    extensions: ["catalog", "context-shaping"],
    sharedClock: true,
  });
  const replies = [call("bash", { command: "seq 100000 101900" }), { text: "Done." }];
  box.simulator.script = () => {
    box.simulator.clock.advance(120_000);
    return replies.shift();
  };

  const { stdout } = await box.run("--model", "free-groq/openai/gpt-oss-120b", "-p", "Count");

  expect([stdout, ...box.simulator.calls.map(({ status }) => status)]).toEqual([
    "Done.\n",
    200,
    200,
  ]);
  expect(textOf(box.simulator.calls[1])).toContain("Clipped to fit");
  expect(entriesOf(box, "request").at(-1).budgetTokens).toBeLessThan(8000);
});
