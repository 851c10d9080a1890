// A build whose plan runs out, in the real Pi and on its own adapters for Claude and ChatGPT.
import { describe, expect, it } from "vitest";
import { GREETER, GREETER_FILES } from "../../src/build-engine/greeter.ts";
import {
  buildBox,
  intercept,
  runBuild,
  subjects,
  UNATTENDED,
} from "../../src/build-engine/harness.ts";
import { startNtfy } from "../../src/build-engine/ntfy.ts";
import { kindOf, scriptedBuild, taskOf } from "../../src/build-engine/script.ts";
import { hasProgram, until } from "../../src/index.ts";
import { CLAUDE, HOUR, onPlans, route, spend } from "../model-waterfall/support.ts";

const ALL = { planner: "waterfall", builder: "waterfall", judge: "waterfall" };

function building(whenSpent, engine, options) {
  const settings = { "build-engine.json": engine };
  const build = { extensions: ["build-engine"], files: GREETER_FILES, settings };
  return onPlans({ whenSpent }, { ...build, script: scriptedBuild(GREETER), ...options });
}

const refusals = (box) => route(box).filter((each) => /4\d\d$/.test(each));
const servedBy = (call) => /^.subscription.([^/]+)/.exec(call.path)?.[1] ?? "pool";

describe("a build", () => {
  it.runIf(hasProgram("tmux"))("passes from Claude to ChatGPT to the pool and back", async () => {
    await using box = await building("switch", { roles: ALL, ask: false });
    const steps = [];
    intercept(box, (call) => {
      if (kindOf(call) !== "step") return;
      steps.push(servedBy(call));
      if (steps.length === 1) spend(box, "anthropic", HOUR);
      if (steps.length === 2) spend(box, "openai-codex", HOUR);
      if (taskOf(call) === "Add farewell") box.simulator.clock.advance(HOUR);
    });
    const terminal = await box.terminal([], { rows: 80 });
    await terminal.waitFor("started on");

    await terminal.submit(UNATTENDED);

    const screen = await terminal.waitFor(/Build (passed|failed|blocked|unverified)/);
    expect(screen).toContain("Build passed");
    expect(steps.filter((each, at) => each !== steps[at - 1])).toEqual([
      "anthropic",
      "openai-codex",
      "pool",
      "anthropic",
    ]);
    expect(refusals(box)).toEqual(["anthropic 429", "openai-codex 429"]);
    expect([subjects(box).length, box.blockedHosts()]).toEqual([3, []]);
  });

  it("on the selected plan, with no one to ask, waits for the reset and moves nothing", async () => {
    await using box = await building("ask", {}, { start: CLAUDE });
    spend(box, "anthropic", HOUR);
    const running = box.run("-p", UNATTENDED);
    await until(() => refusals(box).length > 0);
    await until(async () => (await box.run("-p", "/waterfall")).stdout.includes("exhausted"));

    box.simulator.clock.advance(HOUR + 2000);

    const { stdout } = await running;
    expect(stdout).toMatch(/Claude is spent until [\d :-]+\. The planner waits/);
    expect(stdout).toContain("Build passed");
    expect(route(box).filter((each) => each !== "anthropic 200")).toEqual(["anthropic 429"]);
  });

  it.runIf(hasProgram("ntfy"))("asks once on the phone, while free models build", async () => {
    await using ntfy = await startNtfy();
    const notify = { url: ntfy.url, topic: "build-a", replyTopic: "reply-a", tokenEnv: "NTFY" };
    await using box = await building("ask", {
      roles: { ...ALL, builder: "free-pool/auto" },
      notify,
    });
    box.env.NTFY = ntfy.token;
    spend(box, "anthropic", HOUR);
    const running = box.run("-p", UNATTENDED);
    const questions = async () => (await ntfy.pushes("build-a")).filter(({ actions }) => actions);

    const { message, actions } = await until(async () => (await questions())[0]);
    await fetch(actions[0].url, { method: "POST", body: actions[0].body });

    expect(message).toMatch(/^Claude is spent until [\d :-]+\. Continue on ChatGPT\?$/);
    expect((await running).stdout).toContain("Build passed");
    expect([refusals(box), (await questions()).length]).toEqual([["anthropic 429"], 1]);
    expect(box.simulator.calls.every((call) => kindOf(call) === "step")).toBe(true);
  });

  it("says what is missing when a role names a waterfall that is not installed", async () => {
    await using box = await buildBox({}, { settings: { "build-engine.json": { roles: ALL } } });

    expect((await runBuild(box)).stderr).toContain("the model waterfall is not installed");
  });
});
