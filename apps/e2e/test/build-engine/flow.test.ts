import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import {
  GREETER,
  GREETER_FILES,
  GREETER_PLAN,
  GREETER_REQUEST,
} from "../../src/build-engine/greeter.ts";
import {
  answerWith,
  BRANCH,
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
import { bash, briefOf, kindOf, taskOf, write } from "../../src/build-engine/script.ts";
import { until } from "../../src/index.ts";

const STEPS = Object.keys(GREETER.steps);
const BUILD = `/build ${GREETER_REQUEST}`;

describe("planning", () => {
  it("asks once, marks a change, builds what was approved, and leaves the user's session as it was", async () => {
    const roles = { planner: "sim-plain/b", builder: "sim-plain/c", judge: "sim-plain/small" };
    const french = { ...GREETER_PLAN, assumptions: ["French comes later."] };
    const plan = (brief) => (brief.includes("Mind French") ? french : GREETER_PLAN);
    await using box = await buildBox({ plan }, { settings: { "build-engine.json": { roles } } });
    const pi = await box.rpc(...ON_PLAIN);
    const dialogs = answerWith(pi, "Plan and build", "Change", "Mind French", "Approve");

    expect(await reportAfter(pi, GREETER_REQUEST)).toMatch(/^Build passed/);

    expect(dialogs[1]).toContain("Gates (proposed by the planner)\n  $ node test.js");
    expect(dialogs[3]).toContain("+ · French comes later.\n- · English is the only language.");
    expect(subjects(box)).toEqual(STEPS);
    expect(box.git("log", "--format=%s", "main")).toBe("Start");
    const models = (kind) => [...new Set(callsOf(box, kind).map(({ model }) => model))];
    expect([models("plan"), models("step"), models("grade-result")]).toEqual([
      ["b"],
      ["c"],
      ["small"],
    ]);
    expect(callsOf(box, "plan")[0].tools.toSorted()).toEqual([
      "ask_user",
      "find",
      "grep",
      "ls",
      "read",
      "submit_plan",
    ]);
    const last = callsOf(box, "step").find((call) => taskOf(call) === STEPS[2]);
    expect(last.turns.map(({ role }) => role)).toEqual(["system", "user"]);
    expect(briefOf(last)).toContain("Done: Add farewell.");

    await pi.prompt("How did it go?");
    await pi.prompt("Thanks");
    expect(dialogs).toHaveLength(4);
    const chat = box.simulator.calls.at(-1);
    expect([chat.model, chat.tools.toSorted()]).toEqual(["a", ["bash", "edit", "read", "write"]]);
    expect(chat.turns.map(({ role }) => role)).not.toContain("tool");
    expect(briefOf(chat)).toMatch(/^Build passed/);
  });

  it("stops asking when told to, and keeps the user's comments", async () => {
    await using box = await buildBox({}, { settings: { "build-engine.json": "// mine\n{}" } });
    const pi = await box.rpc(...ON_PLAIN);
    const dialogs = answerWith(pi, "Just answer, and stop asking");
    await pi.prompt(GREETER_REQUEST);
    await pi.send({ type: "new_session" });
    await pi.prompt(GREETER_REQUEST);
    expect(dialogs).toHaveLength(1);
    expect(read(box, join(box.agentDir, "build-engine.json"))).toMatch(/mine[\s\S]*"ask": false/);
  });

  it("catches a missing requirement before approval, plans again once, and shows what remains", async () => {
    const short = {
      ...GREETER_PLAN,
      requirements: GREETER_PLAN.requirements.slice(0, 2),
      phases: GREETER_PLAN.phases.slice(0, 1),
    };
    await using box = await buildBox({
      plan: (brief) => (brief.includes("No README step") ? GREETER_PLAN : short),
      gaps: (question) => [question.includes("Describe both") ? "No changelog" : "No README step"],
      looks: [write("words.js", "spoiled")],
    });
    const pi = await box.rpc(...ON_PLAIN);
    const dialogs = answerWith(pi, "Cancel");

    expect(await reportAfter(pi, BUILD)).toMatch(/^Build cancelled/);

    expect(dialogs).toEqual([
      expect.stringMatching(/revision 2[\s\S]*! No changelog[\s\S]*Describe both/),
    ]);
    expect(box.git("status", "--short", "--branch")).toBe("## main");
  });

  it("repairs a plan in the wrong form, and takes one written as text", async () => {
    await using box = await buildBox();
    const replies = [
      {
        toolCalls: [
          {
            name: "submit_plan",
            arguments: { ...GREETER_PLAN, phases: GREETER_PLAN.phases.slice(1) },
          },
        ],
      },
      { text: `Here:\n\`\`\`json\n${JSON.stringify(GREETER_PLAN)}\n\`\`\`` },
    ];
    intercept(box, (call) => (kindOf(call) === "plan" ? replies.shift() : undefined));
    const { stdout, exitCode } = await runBuild(box, BUILD);
    expect(callsOf(box, "plan")[1].turns.at(-1).text).toContain(
      'no step serves the requirement "R1"',
    );
    expect([exitCode, stdout]).toEqual([3, expect.stringContaining("2.1 Describe both functions")]);

    // The pending plan outlives that Pi.
    const pi = await box.rpc(...ON_PLAIN);
    await until(() => pi.notices().join().includes("has a plan waiting for approval"));
    answerWith(pi, "Approve");
    expect(await reportAfter(pi, "/build resume")).toMatch(/^Build passed/);
    expect(callsOf(box, "plan")).toHaveLength(2);
  });
});

describe("judging", () => {
  it("fixes a D in one round, and a requirement that the plan missed at the end", async () => {
    await using box = await buildBox({
      requirements: [
        ...GREETER.requirements,
        { text: "Note the change", evidence: "+Greetings changed" },
      ],
      grade: (question) =>
        question.includes("phase: The code") && !question.includes("+// Words")
          ? { grade: "D", findings: ["words.js: no header"] }
          : { grade: "A", findings: [] },
      fix: (brief) =>
        brief.includes("no header")
          ? [bash("echo '// Words' >> words.js")]
          : [write('NEWS ü"x".md', "Greetings changed\n")],
    });

    const { stdout, exitCode } = await runBuild(box);

    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/Requirements met: 4 of 4[\s\S]*The code: D→A/);
    expect(subjects(box)).toEqual([
      STEPS[0],
      STEPS[1],
      'Fix "The code", round 1',
      STEPS[2],
      "Fix the result, round 1",
    ]);
    expect(callsOf(box, "grade-phase")).toHaveLength(2);
    const final = [...callsOf(box, "list-criteria"), ...callsOf(box, "grade-result")];
    expect(final).toHaveLength(3);
    expect(final.map(briefOf).join()).not.toMatch(/R1|Take a name|Done:|English/);
  });

  it("fails on a gate that stays red, asks no judge about the work, and reports a deleted test", async () => {
    const steps = {
      ...GREETER.steps,
      "Add farewell": [...GREETER.steps["Add farewell"], bash("rm old.test.js")],
    };
    await using box = await buildBox(
      { steps },
      { files: { ...GREETER_FILES, "old.test.js": "assert(1);\n" } },
    );
    const { stdout, exitCode } = await runBuild(
      box,
      `/build --yes --gate "exit 4" ${GREETER_REQUEST}`,
    );
    expect(exitCode).toBe(1);
    expect(stdout).toContain("The gate exit 4 was red before the build, and still is.");
    expect(stdout).toContain("old.test.js: a test file was deleted");
    const kinds = new Set(box.simulator.calls.map(kindOf));
    expect([...kinds]).toEqual(["plan", "grade-plan", "step"]);
  });

  it("is unverified when the judge makes no sense, and runs no gate that no one has approved", async () => {
    const files = { ...GREETER_FILES, ".pi/build-engine.json": '{ "gates": ["touch ~/ran"] }' };
    await using box = await buildBox({}, { files });
    intercept(box, (call) =>
      kindOf(call) === "grade-result" ? { text: "All passed!" } : undefined,
    );
    const { stdout, exitCode } = await runBuild(box, `/build --yes ${GREETER_REQUEST}`);
    expect(exitCode).toBe(2);
    expect(stdout).toMatch(/no one has approved it[\s\S]*The judge gave no verdict/);
    expect(existsSync(join(box.home, "ran"))).toBe(false);
    expect(callsOf(box, "grade-result")).toHaveLength(3);
  });

  it("undoes a step, and tells a build that starts from its work of its report", async () => {
    await using box = await buildBox();
    await runBuild(box);

    const undone = await runBuild(box, "/build undo");
    expect(undone.stdout).toContain('Undid "Describe both functions"');
    expect(box.git("show", `${BRANCH}:README.md`)).toBe("# Greeter");
    const [, commit] = /It was commit (\w+)/.exec(undone.stdout);
    expect(box.git("show", `${commit}:README.md`)).toContain("farewell");
    expect((await runBuild(box, "/build resume")).exitCode).toBe(0);

    box.git("switch", BRANCH);
    await runBuild(box, BUILD);
    expect(briefOf(callsOf(box, "plan").at(-1))).toContain("Build passed: Greetings");
  });
});

describe("a step", () => {
  it("nudges a chat reply, and blocks when the nudges are spent", async () => {
    await using box = await buildBox();
    intercept(box, (call) =>
      kindOf(call) === "step" ? { text: "I cannot help with that." } : undefined,
    );
    const { stdout, exitCode } = await runBuild(box);
    expect([exitCode, callsOf(box, "step").length, subjects(box)]).toEqual([3, 4, []]);
    expect(stdout).toContain("It last said: I cannot help with that.");
  });

  it("is capped in requests", async () => {
    await using box = await buildBox(
      {},
      { settings: { "build-engine.json": { stepRequests: 3 } } },
    );
    const { stdout } = await runBuild(box);
    expect(stdout).toContain("The builder has used 3 requests without finishing.");
    expect(callsOf(box, "step")).toHaveLength(3);
  });

  it("stops a loop and asks, and is steered by /build steer and not by chat", async () => {
    await using box = await buildBox();
    const pi = await box.rpc(...ON_PLAIN);
    const dialogs = answerWith(pi, "Give it a hint", "Stop listing");
    let steered = false;
    intercept(box, async (call) => {
      if (kindOf(call) !== "step") return undefined;
      if (!briefOf(call).includes("Stop listing"))
        return { toolCalls: [{ name: "read", arguments: { path: "test.js" } }] };
      if (steered) return undefined;
      steered = true;
      await pi.prompt("Explain what a closure is");
      await pi.command("/build steer Use single quotes");
      return undefined;
    });

    expect(await reportAfter(pi, UNATTENDED)).toMatch(/^Build passed/);

    expect(dialogs).toEqual([
      expect.stringMatching(`the same call.* It was on "${STEPS[0]}"`),
      "Your hint",
    ]);
    const asked = box.simulator.calls.filter((call) =>
      JSON.stringify(call.turns).includes("closure"),
    );
    expect(asked.map(kindOf)).toEqual([undefined]);
    const heard = callsOf(box, "step").find(
      ({ turns }) => turns.at(-1).text === "The user says: Use single quotes",
    );
    expect(taskOf(heard)).toBe(STEPS[0]);
    expect(briefOf(callsOf(box, "list-criteria").at(-1))).toContain("Use single quotes");
  });
});
