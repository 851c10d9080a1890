// Builds as version 1 left them: its sample log up to some event, on a branch that is checked out.
import { join } from "node:path";
import { expect, it } from "vitest";
import { GREETER } from "../../src/build-engine/greeter.ts";
import {
  BRANCH,
  buildBox,
  callsOf,
  read,
  runBuild,
  subjects,
} from "../../src/build-engine/harness.ts";
import { taskOf } from "../../src/build-engine/script.ts";
import { ROOT } from "../../src/index.ts";

const STEPS = Object.keys(GREETER.steps);
const SAMPLE_BASE = "11e72da60ed2b9679af9832de5cc3b5c2d77410d";

it.each([
  ["before its branch was recorded", '"approved"', 0, false, 4],
  ["in a step, with uncommitted work", '"acted"', 1, false, 3],
  ["with a step done and not committed", '"reported"', 2, false, 0],
  ["with a step committed and not recorded", '"reported"', 2, true, 0],
])("resumes one that was killed %s", async (_, last, writes, isCommitted, requests) => {
  await using box = await buildBox();
  const sample = read(box, join(ROOT, "packages/build-engine/samples/v1/build-1.jsonl"));
  const log = sample.slice(0, sample.indexOf("\n", sample.indexOf(last)) + 1);
  box.write(
    ".git/pi-thrift/build-1.jsonl",
    log.replaceAll(SAMPLE_BASE, box.git("rev-parse", "HEAD")),
  );
  box.git("switch", "--create", BRANCH);
  for (const call of GREETER.steps[STEPS[0]].slice(0, writes))
    box.write(call.arguments.path, call.arguments.content);
  if (isCommitted) box.git("commit", "-am", `${STEPS[0]}\n\nPi-Build: ef47cf84 step`);
  const folder = () => [box.git("rev-parse", "HEAD"), box.git("diff"), box.git("status", "-sb")];
  const before = folder();

  const { stdout, exitCode } = await runBuild(box, "/build resume");

  expect([exitCode, subjects(box, `${BRANCH}-2`), folder()], stdout).toEqual([0, STEPS, before]);
  expect(callsOf(box, "step").filter((call) => taskOf(call) === STEPS[0])).toHaveLength(requests);
});
