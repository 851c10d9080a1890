import { describe, expect, it } from "vitest";
import { GREETER_PLAN, GREETER_REQUEST } from "../../src/build-engine/greeter.ts";
import { buildBox, intercept, ON_PLAIN } from "../../src/build-engine/harness.ts";
import { taskOf } from "../../src/build-engine/script.ts";
import { hasProgram, until } from "../../src/index.ts";

describe.runIf(hasProgram("tmux"))("in the terminal", () => {
  it("scrolls the plan, takes a change, shows progress, watches and steers a step, and pauses", async () => {
    const french = { ...GREETER_PLAN, gates: ["node test.js", "true"] };
    await using box = await buildBox({
      plan: (brief) => (brief.includes("Add a gate") ? french : GREETER_PLAN),
    });
    let stalling = true;
    intercept(box, (call) =>
      stalling && taskOf(call) === "Describe both functions"
        ? { fault: { kind: "stall" } }
        : undefined,
    );
    const terminal = await box.terminal(ON_PLAIN, { columns: 50, rows: 26 });
    await terminal.waitFor("(auto)");
    await terminal.submit(GREETER_REQUEST);
    await terminal.waitFor("or just answer?");
    await terminal.press("Down", "Enter");

    expect(await terminal.waitFor("Approve")).not.toContain("The README reads well");
    await terminal.press("Enter", "End");
    await terminal.waitFor("The README reads well");
    await terminal.press("Right", "Right", "Enter");
    await terminal.waitFor("What should change?");
    await terminal.submit("Add a gate");
    await terminal.waitFor(/\+ \$ true[\s\S]*Approve/);
    await terminal.press("Right", "Enter");

    await terminal.waitFor(
      /The code: A[\s\S]*2\/3 Greetings[\s\S]*▸ Step 2.1: Describe both.* · sim-plain\/a[\s\S]*build 2\/3/,
    );
    await until(() => box.simulator.calls.some(({ fault }) => fault));
    await terminal.submit("/build watch");
    await terminal.waitFor("s steer");
    await terminal.press("s");
    await terminal.waitFor("Tell Step 2.1");
    await terminal.submit("Be brief");
    await terminal.waitFor(/Passed on to Step 2.1[\s\S]*s steer/);
    await terminal.press("Escape");
    await terminal.waitFor(/^(?![\s\S]*s steer)/);
    await terminal.submit("/build pause");
    await terminal.waitFor("/build resume");
    stalling = false;
    await terminal.submit("/build resume");
    expect(await terminal.waitFor("Merge: /build merge")).not.toContain("build 3/3");
  });
});
