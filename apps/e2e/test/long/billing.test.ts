import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { GREETER, GREETER_FILES } from "../../src/build-engine/greeter.ts";
import { UNATTENDED } from "../../src/build-engine/harness.ts";
import { scriptedBuild } from "../../src/build-engine/script.ts";
import {
  A,
  B,
  limitedFor,
  modelsCalled,
  ON_POOL,
  refuse,
  repliesIn,
  WITH_CALLER,
} from "../../src/free-pool/pooled.ts";
import { ALLOWED, PAID, priced } from "../../src/free-pool/priced.ts";
import { hasProgram, until } from "../../src/index.ts";

const policyOf = (box) => join(box.agentDir, "pi-thrift.json");
const hello = (box) => box.run(...ON_POOL, "-p", "Hello");
const dialogsIn = (pi) => pi.events.filter(({ method }) => /^(select|confirm)$/.test(method));
const choosing = (start) => (dialog) => dialog.options?.find((each) => each.startsWith(start));

describe("with no answer in billing", () => {
  it("never charges, and gives a line that works, with the answers that are there", async () => {
    await using box = await priced({}, { billing: { groq: "none" } });
    box.simulator.cues.push(limitedFor(3600, { times: 2 }));

    const { stderr, exitCode } = await hello(box);

    expect([exitCode, modelsCalled(box)]).toEqual([1, ["a", "b"]]);
    expect(stderr).toContain("paid/c: can be billed ($20 in, $20 out per million tokens)");
    const [, line, path] = /set ("billing": \{.*?\}) in (\S+)\. /.exec(stderr);
    expect([line, path]).toEqual([
      '"billing": { "groq": "none", "paid": "allowed" }',
      policyOf(box),
    ]);
    box.write(path, `{ ${line} }`);
    expect((await hello(box)).exitCode).toBe(0);
    expect(modelsCalled(box)).toEqual(["a", "b", "c"]);
  });

  it("skips routers and a billing service's zero-priced models, but not its free ones", async () => {
    const skipped = ["openrouter/openrouter/auto", "gateway/openrouter/auto", "google/gemma"];
    await using box = await priced({ members: [...skipped, "openrouter/gemma:free"] });

    const { stderr } = await hello(box);

    expect(modelsCalled(box)).toEqual(["gemma:free"]);
    expect(stderr).toMatch(/price varies[\s\S]*price varies[\s\S]*price unknown/);
  });

  it("takes no answer from a project's file, and sends nothing while a file is broken", async () => {
    await using box = await priced({ members: [PAID, A] });
    box.write(".pi/pi-thrift.json", ALLOWED);
    const project = await hello(box);
    box.write(".pi/pi-thrift.json", {});
    box.configure("pi-thrift.json", { billing: { paid: "yes" } });
    const user = await hello(box);

    expect(project).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/\.pi.*billing/) });
    expect(user).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("billing.paid") });
    expect(modelsCalled(box)).toEqual([]);
  });

  it("asks once for a provider, keeps the user's comments, and holds for another Pi", async () => {
    await using box = await priced({ members: [PAID, "paid/b", A] }, "// Mine\n{}\n");
    const [pi, other] = await Promise.all([box.rpc(...ON_POOL), box.rpc(...ON_POOL)]);
    pi.onDialog = choosing("It cannot be billed");

    for (const each of [pi, pi, other]) await each.prompt("Hello");

    expect([dialogsIn(pi).length, dialogsIn(other).length]).toEqual([1, 0]);
    expect(modelsCalled(box)).toEqual(["c", "c", "c"]);
    expect(readFileSync(policyOf(box), "utf8")).toMatch(/^\/\/ Mine[\s\S]*"paid": "none"/);
    const status = await pi.command("/free-pool status");
    expect(status + JSON.stringify(pi.events)).not.toMatch(/Spent/);
  });

  it("asks nothing of another extension's call or of a build", async () => {
    await using box = await priced({ members: [PAID, A] }, undefined, WITH_CALLER);
    const pi = await box.rpc(...ON_POOL);

    await pi.command("/call free-pool/auto");
    await pi.command("/unattended 0");
    await pi.prompt("Hello");

    expect([dialogsIn(pi), modelsCalled(box)]).toEqual([[], ["a", "a"]]);
  });

  it("shows the price in the picker and the review, and asks when the pool is saved", async () => {
    await using box = await priced({});
    box.configure("free-pool.json", { pools: { auto: { enabled: true, members: [A, B] } } });
    const pi = await box.rpc(...ON_POOL);
    const answers = ["Add a member", PAID, "Apply", true, "Allow charges"];
    pi.onDialog = (dialog) =>
      dialog.options ? choosing(answers.shift())(dialog) : answers.shift();

    await pi.command("/free-pool");

    const [, picker, , review] = dialogsIn(pi);
    expect(picker.options).toContain("paid/c: $20 in, $20 out per M, 200K");
    expect(review.message).toMatch(/Can be billed[\s\S]*paid\/c \(new, \$20 in, \$20 out per M\)/);
    expect(JSON.parse(readFileSync(policyOf(box), "utf8"))).toEqual(ALLOWED);
    expect(await pi.command("/free-pool preview")).toMatch(/paid\/c: skipped, paid \(\$20 in/);
  });
});

describe("a member that is allowed to charge", () => {
  it.each(["priority", "round-robin"])(
    "is not tried over a short wait, though listed first, by %s",
    async (schedule) => {
      await using box = await priced({ members: [PAID, A], schedule }, ALLOWED);
      box.simulator.cues.push(limitedFor(1, { times: 3 }));

      const { stderr, exitCode } = await box.run(...ON_POOL, "-p", "One", "Two");

      expect([exitCode, modelsCalled(box)]).toEqual([0, ["a", "a", "a", "a", "a"]]);
      expect(stderr).not.toContain("Spent");
    },
  );

  it.each([
    ["the wait is off", { waitSeconds: 0 }, limitedFor(3, { times: 2 })],
    ["the free members fail", {}, refuse("overload", { times: 2 })],
    ["they are back too late", { schedule: "round-robin" }, limitedFor(3600, { times: 2 })],
  ])("is tried with no wait when %s", async (_why, pool, cue) => {
    await using box = await priced(pool, ALLOWED);
    box.simulator.cues.push(cue);

    const { stderr } = await hello(box);

    expect(modelsCalled(box)).toEqual(["a", "b", "c"]);
    expect(stderr).toMatch(/^Pool auto: paid\/c answered\. Spent \$0\.\d+$/m);
    expect(stderr).not.toMatch(/wait(ed|ing)/);
  });

  it("takes a request that no free member can serve", async () => {
    await using box = await priced({ members: ["sim-plain/small", PAID] }, ALLOWED);

    await box.run(...ON_POOL, "-p", "word ".repeat(16_000));

    expect(modelsCalled(box)).toEqual(["c"]);
  });

  it("is tried when short waits add up, and the next request is free again", async () => {
    await using box = await priced({ members: [PAID, A], waitSeconds: 5 }, ALLOWED);
    box.simulator.cues.push(limitedFor(2, { model: "a", times: 3 }));

    await box.run(...ON_POOL, "-p", "One", "Two");

    expect(modelsCalled(box)).toEqual(["a", "a", "a", "c", "a"]);
  });

  it("leaves a short wait to an unattended caller, until its waits add up", async () => {
    const members = [PAID, "sim-plain/small"];
    await using box = await priced({ members, waitSeconds: 5 }, ALLOWED, WITH_CALLER);
    box.simulator.cues.push(limitedFor(3, { model: "small", times: 2 }));
    const pi = await box.rpc(...ON_POOL);
    const json = async (command) => JSON.parse(await pi.command(command));

    const { ending, readyAtMs } = await json("/call free-pool/auto {}");
    expect(ending).toBe("outage");
    const { ceilingTokens } = await json("/readiness free-pool/auto");
    expect(readyAtMs).toBeGreaterThan(box.simulator.calls[0].atMs + 2000);
    expect(ceilingTokens).toBeLessThan(16_384);
    await until(() => Date.now() > readyAtMs);

    expect(await json('/call free-pool/auto {"waitedMs":3000}')).toEqual({ model: "c" });
    expect(modelsCalled(box)).toEqual(["small", "small", "c"]);
  });

  it("is not reached by a build over a 3-second wait", async () => {
    const build = { files: GREETER_FILES, script: scriptedBuild(GREETER) };
    const extensions = ["free-pool", "build-engine"];
    await using box = await priced({ members: [PAID, A] }, ALLOWED, { ...build, extensions });
    box.simulator.cues.push(limitedFor(3, { after: 2 }));

    const { stderr, exitCode } = await box.run(...ON_POOL, "-p", UNATTENDED);

    expect([exitCode, new Set(modelsCalled(box))]).toEqual([0, new Set(["a"])]);
    expect(stderr).toContain("request limit (429)");
  });

  it("makes the pool ready only while it is allowed", async () => {
    await using box = await priced({}, ALLOWED, WITH_CALLER);
    box.simulator.cues.push(limitedFor(3600, { times: 2 }));
    const pi = await box.rpc(...ON_POOL);
    const isReady = async () =>
      JSON.parse(await pi.command("/readiness free-pool/auto")).readyAtMs <= Date.now();
    await pi.prompt("Hello");

    expect(await isReady()).toBe(true);
    box.configure("pi-thrift.json", {});
    await until(async () => !(await isReady()));
  });
});

describe("what was spent", () => {
  it("is in every report, and adds up across processes and past the history", async () => {
    await using box = await priced({ members: [PAID, "paid/b"] }, ALLOWED);
    const pis = await Promise.all([box.rpc(...ON_POOL), box.rpc(...ON_POOL)]);

    await Promise.all(
      pis.map(async (pi) => {
        for (let sent = 0; sent < 65; sent++) await pi.prompt("Hello");
        await pi.close();
      }),
    );

    const events = pis.flatMap((pi) => pi.events);
    const usd = repliesIn(events).reduce((sum, { usage }) => sum + usage.cost.total, 0);
    const reports = events.filter(({ entry }) => /Spent \$/.test(entry?.data?.result));
    const { stdout } = await box.run("-p", "/free-pool status");
    expect(reports).toHaveLength(130);
    expect(stdout).toContain("on 130 requests since");
    expect(Number(/Spent in all: \$([\d.]+)/.exec(stdout)[1])).toBeCloseTo(usd, 2);
  });

  it("counts a reply that failed, and says when a cancelled one reported no cost", async () => {
    const script = ({ model }) => (model === "c" ? {} : { text: "word ".repeat(99), pauseMs: 500 });
    await using box = await priced({ members: [PAID, "paid/b"] }, ALLOWED, { script });
    const pi = await box.rpc(...ON_POOL);

    const prompted = pi.prompt("Hello");
    await until(() => pi.events.some(({ type }) => type === "message_update"));
    await Promise.all([pi.send({ type: "abort" }), prompted]);

    const status = await pi.command("/free-pool status");
    expect(status).toMatch(/paid\/c: \$0\.\d+ on 1 request/);
    expect(status).toMatch(/paid\/b: an unknown amount on 1 request/);
    expect(status).toMatch(/cancelled\. Spent at least \$0\.\d+/);
  });
});

describe.runIf(hasProgram("tmux"))("the question in the terminal", () => {
  it.each([["Escape"], ["Enter"], ["j", "Up", "Enter"]])(
    "saves and charges nothing on %s, and is not asked again",
    async (...keys) => {
      await using box = await priced({ members: [PAID, A] });
      const terminal = await box.terminal(ON_POOL);
      await terminal.waitFor("~/project");

      await terminal.submit("One");
      await terminal.waitFor(/Can your paid key be billed\?[\s\S]*\$20 in/);
      await terminal.press(...keys);
      await terminal.waitFor("Hello from the simulator.");
      await terminal.submit("Two");
      await terminal.waitFor(/Two[\s\S]*Hello from the simulator/);

      expect([modelsCalled(box), existsSync(policyOf(box))]).toEqual([["a", "a"], false]);
    },
  );

  it("allows charges when that is chosen, and shows what was spent", async () => {
    await using box = await priced({});
    box.simulator.cues.push(limitedFor(3600, { times: 2 }));
    const terminal = await box.terminal(ON_POOL);
    await terminal.waitFor("~/project");

    await terminal.submit("One");
    await terminal.waitFor("Can your paid key be billed?");
    await terminal.press("Down", "Down", "Enter");

    await terminal.waitFor(/paid\/c answered\. Spent \$0\.\d+/);
    expect(JSON.parse(readFileSync(policyOf(box), "utf8"))).toEqual(ALLOWED);
  });
});
