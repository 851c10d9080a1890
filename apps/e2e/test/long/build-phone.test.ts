import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { GREETER_PLAN, GREETER_REQUEST } from "../../src/build-engine/greeter.ts";
import {
  answerWith,
  buildBox,
  callsOf,
  installHook,
  intercept,
  ON_PLAIN,
  read,
  reportAfter,
  runBuild,
  UNATTENDED,
} from "../../src/build-engine/harness.ts";
import { startNtfy } from "../../src/build-engine/ntfy.ts";
import { bash, kindOf, nextCall } from "../../src/build-engine/script.ts";
import { hasProgram, until } from "../../src/index.ts";

const BUILD = `/build ${GREETER_REQUEST}`;

describe.runIf(hasProgram("ntfy"))("the phone", () => {
  let ntfy;
  beforeAll(async () => {
    ntfy = await startNtfy();
  });
  afterAll(() => ntfy[Symbol.asyncDispose]());

  async function phoneBox(name, job, token = ntfy.token, options = {}) {
    const notify = {
      url: ntfy.url,
      topic: `build-${name}`,
      replyTopic: `reply-${name}`,
      tokenEnv: "NTFY_TOKEN",
    };
    const box = await buildBox(job, { ...options, settings: { "build-engine.json": { notify } } });
    box.env.NTFY_TOKEN = token;
    return box;
  }
  const buttons = (name, nth = 0) =>
    until(
      async () =>
        (await ntfy.pushes(`build-${name}`)).filter(({ actions }) => actions)[nth]?.actions,
    );
  const tap = ({ url, body }) => fetch(url, { method: "POST", body });

  it("gets a long plan intact, approves it with no token, and hears of each phase and the end", async () => {
    const assumptions = Array.from(
      { length: 20 },
      (_, at) => `${at} ${'日本語 "é" \\ 🎉 '.repeat(15)}end`,
    );
    await using box = await phoneBox("whole", {
      plan: { ...GREETER_PLAN, title: "Grüße — 🎉", assumptions },
    });
    const running = runBuild(box, BUILD);

    const [approve, cancel] = await buttons("whole");
    for (const body of ["approve", "approve 1", `${approve.body} and delete everything`])
      await tap({ ...cancel, body });
    await tap(approve);
    await tap(cancel);

    const { stdout, stderr, exitCode } = await running;
    expect([exitCode, stderr]).toEqual([0, ""]);
    const pushes = await ntfy.pushes("build-whole");
    expect(pushes.map(({ title, tags, priority = 3 }) => `${title} ${tags} ${priority}`)).toEqual([
      "Plan ready: Grüße — 🎉 (1/3) clipboard 2",
      "Plan ready: Grüße — 🎉 (2/3) clipboard 2",
      "Plan ready: Grüße — 🎉 (3/3) clipboard 4",
      "Phase 1, The code: A memo 2",
      "Build passed: Grüße — 🎉 white_check_mark 3",
    ]);
    for (const line of assumptions)
      expect(pushes.map(({ message }) => message).join("")).toContain(line);
    expect(
      JSON.stringify(pushes) + stdout + read(box, ".git/pi-thrift/build-1.jsonl"),
    ).not.toContain(ntfy.token);
  });

  it("cannot approve a revision with the button of an earlier one", async () => {
    await using box = await phoneBox("stale");
    const pi = await box.rpc(...ON_PLAIN);
    answerWith(pi, "Change", "Shorter", new Promise(() => {}));
    const report = reportAfter(pi, BUILD);

    const [[oldApprove], [, cancel]] = [await buttons("stale", 0), await buttons("stale", 1)];
    await tap(oldApprove);
    await tap(cancel);

    expect(await report).toMatch(/^Build cancelled/);
    expect(callsOf(box, "step")).toEqual([]);
  });

  it("shows a refused push without the token, and does not wait for a plan that never arrived", async () => {
    await using box = await phoneBox("denied", {}, "tk_wrongwrongwrongwrongwrongwron");
    const { stdout, stderr, exitCode } = await runBuild(box, BUILD);
    expect([exitCode, stderr]).toEqual([
      3,
      expect.stringContaining("A push was not sent: ntfy answered 401"),
    ]);
    expect(stdout + stderr).not.toContain("tk_wrong");
  });

  it("hears of a long wait and of a builder that needs a person, who never had the token", async () => {
    await using box = await phoneBox("needs", {}, ntfy.token, {
      extensions: ["free-pool", "build-engine"],
      sharedClock: true,
    });
    box.configure("free-pool.json", {
      pools: { auto: { enabled: true, members: ["sim-plain/a", "sim-plain/b"] } },
    });
    const limited = { status: 429, headers: { "retry-after": "3600" }, body: "Rate limit reached" };
    box.simulator.cues.push({ fault: { kind: "refuse", with: limited }, times: 2 });
    const giveUp = { name: "finish_step", arguments: { notes: "No database.", blocked: true } };
    intercept(box, (call) =>
      kindOf(call) === "step" ? nextCall(call, [bash("env"), giveUp]) : undefined,
    );
    const pushed = (title) =>
      until(async () => (await ntfy.pushes("build-needs")).find((push) => push.title === title));
    const pi = await box.rpc("--model", "free-pool/auto");
    answerWith(pi, new Promise(() => {}));

    await pi.command(UNATTENDED);

    expect((await pushed("The build is waiting")).message).toContain("for free-pool/auto");
    box.simulator.clock.advance(3_700_000);
    expect(await pushed("The build needs you")).toMatchObject({
      message: 'The builder cannot go on: No database. It was on "Take a name in greet".',
      priority: 4,
    });
    const environment = callsOf(box, "step").at(-1).turns.at(-1).text;
    expect([environment.includes("HOME="), environment.includes("NTFY_TOKEN")]).toEqual([
      true,
      false,
    ]);
  });

  it("keeps the token from git's hooks", async () => {
    await using box = await phoneBox("hooks");
    const hooks = ["post-index-change", "pre-commit", "reference-transaction"];
    for (const hook of hooks) installHook(box, hook, `echo "${hook}$NTFY_TOKEN" >> ~/seen`);

    await runBuild(box);
    await runBuild(box, "/build undo");

    expect(new Set(read(box, "../seen").trim().split("\n"))).toEqual(new Set(hooks));
  });

  it("is tried by /build check, with the roles and the gates", async () => {
    await using box = await phoneBox("check");
    const settings = JSON.parse(read(box, join(box.agentDir, "build-engine.json")));
    box.configure("build-engine.json", {
      ...settings,
      roles: { judge: "sim-plain/gone" },
      gates: ['test -z "$NTFY_TOKEN"', "false"],
    });

    const { stdout, exitCode } = await runBuild(box, "/build check");

    expect(exitCode).toBe(1);
    expect(stdout.match(/^[✓✗] \w+/gm)).toEqual([
      "✓ repository",
      "✓ planner",
      "✓ builder",
      "✗ judge",
      "✓ gate",
      "✗ gate",
      "✓ push",
      "✓ buttons",
    ]);
    expect(await ntfy.pushes("build-check")).toHaveLength(1);
  });
});

it("builds to the end while a push hangs, and says that it was not sent", async () => {
  await using box = await buildBox();
  box.simulator.routes.set("/ntfy/", () => new Promise(() => {}));
  box.configure("build-engine.json", {
    notify: { url: `${box.simulator.url}/ntfy`, topic: "build" },
  });
  const { stderr, exitCode } = await runBuild(box);
  expect([exitCode, stderr]).toEqual([0, expect.stringContaining("A push was not sent")]);
});
