import { join } from "node:path";
import { expect, it } from "vitest";
import { CODER, catalogBox, HELLO, kiloModel, OSS } from "../../src/catalog/support.ts";

const NEVER = { training: "never" };

it.each([
  ["the user's file", (box) => box.configure("pi-thrift.json", NEVER)],
  ["the project's", (box) => box.write(".pi/pi-thrift.json", NEVER)],
  ["a parent folder's", (box) => box.write(join(box.home, ".pi/pi-thrift.json"), NEVER)],
])('with "never" in %s, only a service that does not train is sent to', async (_, forbid) => {
  await using box = await catalogBox();
  forbid(box);

  const refused = await box.run("--model", CODER, "-p", "Hi");
  const answered = await box.run("--model", OSS, "-p", "Hi");

  expect([refused.exitCode, answered.stdout]).toEqual([1, `${HELLO}\n`]);
  expect(refused.stderr).toContain(`${CODER} may train on prompts`);
  expect(box.simulator.calls.map(({ service }) => service)).toEqual(["ovh"]);
});

it("takes silence about training for a yes, and a project cannot loosen the rule", async () => {
  await using box = await catalogBox({ settings: { "pi-thrift.json": NEVER } });
  box.write(".pi/pi-thrift.json", { training: "ask" });
  kiloModel(box).row = { mayTrainOnYourPrompts: undefined };

  const { stderr } = await box.run("--model", CODER, "-p", "Hi");

  expect([stderr, box.simulator.calls]).toEqual([expect.stringContaining("does not say"), []]);
});

it("sends nothing while the file is broken", async () => {
  await using box = await catalogBox({ settings: { "pi-thrift.json": '{ "training": "never' } });
  const { stderr, exitCode } = await box.run("--model", CODER, "-p", "Hi");
  expect([exitCode, box.simulator.calls]).toEqual([1, []]);
  expect(stderr).toContain("pi-thrift.json is not valid JSON");
});
