import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { GREETER } from "../../src/build-engine/greeter.ts";
import {
  buildBox,
  callsOf,
  intercept,
  ON_PLAIN,
  read,
  reportAfter,
  runBuild,
  subjects,
  UNATTENDED,
} from "../../src/build-engine/harness.ts";
import { kindOf, taskOf } from "../../src/build-engine/script.ts";
import { ROOT, until } from "../../src/index.ts";

const STEPS = Object.keys(GREETER.steps);
const STALL = { fault: { kind: "stall" } };

describe("outages", () => {
  it("go by, seven in one run, each at the same place in the same step", async () => {
    await using box = await buildBox(
      {},
      { settings: { "build-engine.json": { silenceSeconds: 3 } } },
    );
    const refusals = ["overload", "rateLimit"].map((name) => ({
      fault: { kind: "refuse", with: name },
    }));
    const faults = [
      refusals[0],
      STALL,
      refusals[1],
      { fault: { kind: "cut", afterText: "So" } },
      refusals[0],
      refusals[1],
      STALL,
    ];
    const at = [2, 4, 7, 9, 12, 15, 18];
    // The judge's questions about the work are asked beside the steps, in no fixed order.
    const inOrder = () =>
      box.simulator.calls.filter((call) => ["plan", "grade-plan", "step"].includes(kindOf(call)));
    intercept(box, (call) =>
      inOrder().at(-1)?.turns === call.turns ? faults[at.indexOf(inOrder().length)] : undefined,
    );

    const { stdout, exitCode } = await runBuild(box);

    expect([exitCode, subjects(box)]).toEqual([0, STEPS]);
    expect(stdout.match(/^Waiting 1s for sim-plain\/a/gm).length).toBeGreaterThanOrEqual(7);
    expect(stdout).not.toContain("Time spent waiting: 0s");
    const calls = inOrder();
    for (const number of at) expect(calls[number].turns).toEqual(calls[number - 1].turns);
  });

  it("do not include an invalid request", async () => {
    await using box = await buildBox();
    const invalid = { status: 400, body: { error: { message: "Bad tool schema" } } };
    intercept(box, (call) =>
      kindOf(call) === "step" ? { fault: { kind: "refuse", with: invalid } } : undefined,
    );
    const { stdout, exitCode } = await runBuild(box);
    expect([exitCode, callsOf(box, "step").length]).toEqual([3, 1]);
    expect(stdout).toMatch(/Build blocked.*\n.*Bad tool schema/);
  });
});

describe("a running build", () => {
  it("is held by one Pi, and can be paused, resumed after /new, and cancelled", async () => {
    await using box = await buildBox();
    intercept(box, (call) => (taskOf(call) === STEPS[1] ? STALL : undefined));
    const stalls = (count) =>
      until(() => box.simulator.calls.filter(({ fault }) => fault).length === count);
    const pi = await box.rpc(...ON_PLAIN);
    await pi.command(UNATTENDED);
    await stalls(1);

    expect(await pi.command("/build status")).toMatch(
      /^Running: Step 1.2: Add farewell · sim-plain\/a[\s\S]*✓ 1.1 Take a name/m,
    );
    expect((await runBuild(box, "/build resume")).stderr).toContain(
      "Another Pi is running this build",
    );
    expect(await reportAfter(pi, "/build pause")).toMatch(/^Build blocked.*\nPaused\./);
    await pi.command("/build resume");
    await stalls(2);
    await pi.send({ type: "new_session" });
    expect(await pi.command("/build status")).toMatch(/Stopped at: Step 1.2/);
    await pi.command("/build resume");
    await stalls(3);
    expect(await reportAfter(pi, "/build cancel")).toMatch(/^Build cancelled/);

    expect(subjects(box)).toEqual([STEPS[0]]);
    expect(
      pi.events.filter(
        ({ type, notifyType }) => type === "extension_error" || notifyType === "error",
      ),
    ).toEqual([]);
    expect(await pi.close()).toBe(0);
  });
});

describe("a session that version 1 stored in the middle of a step", () => {
  it("gets its own model and tools back, and leaves the build out of the user's requests", async () => {
    await using box = await buildBox();
    const sample = read(box, join(ROOT, "packages/build-engine/samples/v1/session.jsonl"));
    box.write("../session.jsonl", sample.replaceAll("/project", box.project));

    await box.run("--session", join(box.home, "session.jsonl"), "-p", "Hello");

    const [{ model, tools, turns }] = box.simulator.calls;
    expect([model, tools.toSorted()]).toEqual(["a", ["bash", "edit", "read", "write"]]);
    expect(turns.slice(1).map(({ text }) => text.split(":")[0])).toEqual([
      "Build blocked",
      "Hello",
    ]);
  });
});
