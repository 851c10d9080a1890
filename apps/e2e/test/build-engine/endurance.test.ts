import { once } from "node:events";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { GREETER, GREETER_REQUEST } from "../../src/build-engine/greeter.ts";
import {
  buildBox,
  callsOf,
  installHook,
  intercept,
  ON_PLAIN,
  read,
  reportAfter,
  runBuild,
  subjects,
  UNATTENDED,
} from "../../src/build-engine/harness.ts";
import { bash, kindOf, taskOf, write } from "../../src/build-engine/script.ts";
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
    const at = [2, 4, 8, 10, 15, 19, 22];
    intercept(box, () => faults[at.indexOf(box.simulator.calls.length)]);

    const { stdout, exitCode } = await runBuild(box);

    expect([exitCode, subjects(box)]).toEqual([0, STEPS]);
    expect(stdout.match(/^Waiting 1s for sim-plain\/a/gm).length).toBeGreaterThanOrEqual(7);
    expect(stdout).not.toContain("Time spent waiting: 0s");
    const { calls } = box.simulator;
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
  it("holds the working tree, and can be paused, resumed after /new, and cancelled", async () => {
    await using box = await buildBox();
    intercept(box, (call) => (taskOf(call) === STEPS[1] ? STALL : undefined));
    const stalls = (count) =>
      until(() => box.simulator.calls.filter(({ fault }) => fault).length === count);
    const pi = await box.rpc(...ON_PLAIN);
    await pi.command(UNATTENDED);
    await stalls(1);

    expect(await pi.command("/build status")).toMatch(/^Running: Step 2\/3[\s\S]*✓ Take a name/);
    expect((await runBuild(box, "/build resume")).stderr).toContain("Another Pi is building");
    expect(await reportAfter(pi, "/build pause")).toMatch(/^Build blocked.*\nPaused\./);
    await pi.command("/build resume");
    await stalls(2);
    await pi.send({ type: "new_session" });
    expect(await pi.command("/build status")).toMatch(/Stopped at: Step 2\/3/);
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

// Each of these mostly waits for the dead holder's lock to lapse.
describe.concurrent("after kill -9", () => {
  const during = (kind, matches = () => true) => ({
    request: (call) => kindOf(call) === kind && matches(call),
  });
  const KILL = 'test -f ../killed || { touch ../killed; kill -9 "$(cat ../pid)"; }';
  const counting = (nth) =>
    `echo >> ../gates; test "$(wc -l < ../gates)" -ne ${nth} || { ${KILL}; sleep 600; }; node test.js`;

  it.for([
    ["planning", during("plan")],
    ["grading the plan", during("grade-plan")],
    ["making the branch", { hook: "post-checkout" }],
    ["the baseline", { gate: 1 }],
    ["a step", during("step", ({ turns }) => turns.length > 2)],
    ["a commit's hook", { hook: "pre-commit" }],
    ["a commit that is made but not recorded", { hook: "post-commit" }],
    ["the gates", { gate: 2 }],
    ["grading a phase", during("grade-phase")],
    ["a fix round", during("step", (call) => taskOf(call).startsWith("Fix"))],
    ["the final verdict", during("grade-result")],
  ])(
    "during %s, resume does nothing twice and loses nothing",
    async ([, { request, hook, gate = 0 }], { expect }) => {
      const roles = { planner: "sim-plain/b", builder: "sim-plain/b" };
      await using box = await buildBox(
        {
          steps: {
            ...GREETER.steps,
            [STEPS[0]]: [bash("echo once >> log.txt"), ...GREETER.steps[STEPS[0]]],
          },
          requirements: [...GREETER.requirements, { text: "News", evidence: "+News" }],
          fix: () => [write("NEWS.md", "News\n")],
        },
        { settings: { "build-engine.json": { roles, gates: [counting(gate)] } } },
      );
      if (hook) installHook(box, hook, KILL);
      const first = box.spawn([...ON_PLAIN, "-p", `/build --yes ${GREETER_REQUEST}`]);
      first.stdin.end();
      box.write("../pid", String(first.pid));
      intercept(box, (call) =>
        !first.killed && request?.(call) && first.kill("SIGKILL") ? STALL : undefined,
      );
      expect((await once(first, "exit"))[1]).toBe("SIGKILL");

      const { stdout, stderr, exitCode } = await runBuild(box, "/build resume");

      expect([exitCode, stderr], stdout).toEqual([0, ""]);
      expect(subjects(box)).toEqual([...STEPS, "Fix the result, round 1"]);
      expect([read(box, "log.txt"), box.git("status", "--short")]).toEqual(["once\n", ""]);
      expect(box.simulator.calls.filter(({ fault }) => !fault)).toHaveLength(20);
      expect(read(box, "../gates")).toHaveLength(gate ? 5 : 4);
    },
  );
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
