import { once } from "node:events";
import { describe, it } from "vitest";
import { GREETER, GREETER_REQUEST } from "../../src/build-engine/greeter.ts";
import {
  BRANCH,
  buildBox,
  installHook,
  intercept,
  ON_PLAIN,
  read,
  runBuild,
  subjects,
} from "../../src/build-engine/harness.ts";
import { bash, kindOf, taskOf, write } from "../../src/build-engine/script.ts";

const STEPS = Object.keys(GREETER.steps);
const STALL = { fault: { kind: "stall" } };

// Each of these mostly waits for the dead holder's lock to lapse.
describe.concurrent("after kill -9", () => {
  const during = (kind, matches = () => true) => ({
    request: (call) => kindOf(call) === kind && matches(call),
  });
  const KILL = 'test -f ~/killed || { touch ~/killed; kill -9 "$(cat ~/pid)"; }';
  const counting = (nth) =>
    `echo >> ~/gates; test "$(wc -l < ~/gates)" -ne ${nth} || { ${KILL}; sleep 600; }; node test.js`;

  it.for([
    ["planning", during("plan")],
    ["grading the plan", during("grade-plan")],
    ["making the branch", { hook: "reference-transaction" }],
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
      const onBranch = 'test "$1" = committed && grep -q refs/heads/build/greet || exit 0';
      if (hook) installHook(box, hook, hook.startsWith("ref") ? `${onBranch}\n${KILL}` : KILL);
      const first = box.spawn([...ON_PLAIN, "-p", `/build --yes ${GREETER_REQUEST}`]);
      first.stdin.end();
      box.write("../pid", String(first.pid));
      intercept(box, (call) =>
        !first.killed && request?.(call) && first.kill("SIGKILL") ? STALL : undefined,
      );
      expect((await once(first, "exit"))[1]).toBe("SIGKILL");

      const { stdout, stderr, exitCode } = await runBuild(box, "/build resume");

      expect([exitCode, stderr], stdout).toEqual([0, ""]);
      // A kill just as the branch is made leaves that name taken, with no work on it.
      const branch = hook === "reference-transaction" ? `${BRANCH}-2` : BRANCH;
      expect(subjects(box, branch)).toEqual([...STEPS, "Fix the result, round 1"]);
      expect(box.git("show", `${branch}:log.txt`)).toBe("once");
      expect(box.git("status", "--short", "--branch")).toBe("## main");
      // A call or a reply beside the one that was cut off may be lost with it.
      expect(box.simulator.calls.filter(({ fault }) => !fault).length).toBeLessThanOrEqual(19 + 2);
      expect(read(box, "../gates")).toHaveLength(gate ? 5 : 4);
    },
  );
});
