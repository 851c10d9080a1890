import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { GREETER_PLAN, GREETER_REQUEST } from "../../src/build-engine/greeter.ts";
import { buildBox, callsOf, ON_PLAIN, runBuild } from "../../src/build-engine/harness.ts";
import { hasProgram } from "../../src/index.ts";

const LONG_PLAN = structuredClone(GREETER_PLAN);
Object.assign(LONG_PLAN.phases[0].steps[1], {
  files: ["words.js:greet", "test.js"],
  after: [],
  command: "node --check words.js",
});
LONG_PLAN.assumptions = Array.from({ length: 30 }, (_, at) => `Assumption ${at + 1}.`);

/** An editor that runs the next of these sed scripts each time it is opened. */
function useEditor(box, ...scripts) {
  const path = join(box.home, "my editor");
  const cases = scripts.map((script, at) => `${at + 1}) sed -i.old '${script}' "$2";;`);
  const count = `echo >> "$0.count"; n=$(($(wc -l < "$0.count")))`;
  box.write(path, `#!/bin/sh\n${count}\ncase $n in ${cases.join(" ")} esac\nrm "$2.old"\n`);
  chmodSync(path, 0o755);
  box.env.EDITOR = `"${path}" --wait`;
}

it("spends nothing on a mistyped command", async () => {
  await using box = await buildBox();
  const { exitCode, stderr } = await runBuild(box, "/build stauts");
  expect([exitCode, box.simulator.calls.length]).toEqual([1, 0]);
  expect(stderr).toContain("status");
});

describe.runIf(hasProgram("tmux"))("in the terminal", () => {
  it("answers a question, and starts no build on a second Enter", async () => {
    await using box = await buildBox();
    const terminal = await box.terminal(ON_PLAIN);
    await terminal.waitFor("(auto)");
    await terminal.submit("What does greet do?");
    await terminal.waitFor("Hello from the simulator");
    await terminal.submit("/new");
    await terminal.waitFor("New session");
    await terminal.submit(GREETER_REQUEST);
    await terminal.waitFor("or just answer?");
    await terminal.press("Enter");
    await terminal.waitFor("Hello from the simulator");
    expect(callsOf(box, "plan")).toEqual([]);
  });

  it("pages through the plan, keeps a bad edit, and runs the gates of a good one", async () => {
    await using box = await buildBox({ plan: LONG_PLAN });
    useEditor(
      box,
      's/"manual"/"manuel"/; s/Assumption 25/Mine/',
      's/"manuel"/"manual"/',
      's/^    "node test.js"/    "echo edited gate"/',
    );
    const terminal = await box.terminal(ON_PLAIN, { columns: 80, rows: 36 });
    await terminal.waitFor("(auto)");
    await terminal.submit(`/build --gate "node test.js" ${GREETER_REQUEST}`);
    const first = await terminal.waitFor("a Approve");
    expect(first).toMatch(/also run\s+\$ node --check words.js/);
    expect(first).toMatch(/Files: words.js:greet, test.js\s+After: no other step/);
    await terminal.press("NPage");
    await terminal.waitFor("Assumption 10.");
    await terminal.press("PPage");
    await terminal.waitFor("Gates (yours)");

    await terminal.submit("and what about a comma");
    await terminal.press("Right", "Right", "Right");
    await terminal.waitFor("▶[e Edit]");
    await terminal.press("Enter");
    await terminal.waitFor(/not used: .*manuel/);
    await terminal.press("e");
    await terminal.waitFor(/revision 2[\s\S]*\+ · Mine\./);
    await terminal.press("e");
    await terminal.waitFor(/\+ \$ echo edited gate\s+- \$ node test.js/);
    expect(callsOf(box, "step")).toEqual([]);
    await terminal.press("a");
    await terminal.waitFor("echo edited gate: green");
    expect(callsOf(box, "grade-plan")).toHaveLength(1);
  });
});
