// The rungs that read a vendor's CLI, against stand-ins on the PATH.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { agyReport, museReport } from "@pi-thrift/simulator/usage/reports";
import { describe, expect, it } from "vitest";
import { until } from "../../src/index.ts";
import { createRig, modelOf } from "../../src/model-waterfall/in-process.ts";

async function outcome(rig, options) {
  const [{ state, reason }] = await rig.check(options).finished;
  return reason ? `${state}: ${reason}` : state;
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

describe("the muse-code rung", () => {
  const museRig = () => createRig({ order: ["muse-code"] });
  const report = (fields) => {
    const whole = museReport(30, Date.now());
    return { report: { ...whole, allowance: { ...whole.allowance, ...fields } } };
  };
  const without = (reason) => ({ report: { schemaVersion: 1, allowance: null, reason } });

  it.each([
    ["quota left", report({}), /^available/],
    ["a spent week", { report: museReport(95, Date.now()) }, /^exhausted: weekly/],
    ["no usage yet", without("server_sent_no_usage"), /^available/],
    ["a billed key", without("api_key"), /^disabled.*billed/],
    ["no allowance for a new reason", without("novel"), /^unknown/],
    ["no week", report({ weekly: null }), /^unknown.*weekly/],
    ["an old reading", report({ asOfMs: Date.now() - 3_600_000 }), /^unknown.* old$/],
    ["a newer format", { report: { schemaVersion: 2 } }, /^unknown.*schemaVersion/],
    ["text for a report", { report: "Please sign in" }, /^unknown.*not JSON/],
    ["a failure", { ...report({}), exitCode: 1 }, /^unknown: muse failed/],
    ["a flood of output", { report: "x".repeat(3 * 2 ** 20) }, /^unknown.*more than 1 MiB/],
  ])("with %s", async (_name, behaviour, expected) => {
    await using rig = await museRig();
    rig.muse.set(behaviour);

    expect(await outcome(rig)).toMatch(expected);
  });

  it("runs muse away from the project, with its updates off", async () => {
    await using rig = await museRig();

    await outcome(rig);

    expect(rig.muse.calls()).toMatchObject([
      { args: ["usage", "--json"], env: { MUSE_NO_AUTO_UPDATE: "1" } },
    ]);
    expect(rig.muse.calls()[0].cwd).not.toBe(process.cwd());
  });

  it("runs nothing while META_API_KEY is set", async () => {
    await using rig = await museRig();
    rig.deps.env.META_API_KEY = "made-up";

    expect(await outcome(rig)).toMatch(/^disabled: META_API_KEY/);
    expect(rig.muse.calls()).toEqual([]);
  });

  it("does not take Pi's meta provider in place of the CLI's", async () => {
    await using rig = await museRig();
    rig.models = [modelOf("meta", "muse-wonder-1.0")];

    expect(await outcome(rig)).toBe("disabled: not signed in");
  });

  it("is disabled when muse is not installed", async () => {
    await using rig = await museRig();
    rmSync(join(rig.box.home, "bin/muse"));

    expect(await outcome(rig)).toBe("disabled: muse is not on the PATH");
  });

  it("is cached until the CLI's login changes", async () => {
    await using rig = await museRig();
    await outcome(rig);
    rig.muse.set({ report: museReport(99, Date.now()) });
    expect(await outcome(rig)).toBe("available");

    rig.box.write(join(rig.box.home, ".config/muse/auth.json"), { token: "another" });

    expect(await outcome(rig)).toMatch(/^exhausted/);
  });
});

describe("the google rung, read from agy", () => {
  const agyRig = () => createRig({ order: ["google"], rungs: { google: { source: "agy" } } });
  const report = (used = 30) => agyReport(used, Date.now());

  it("checks the version, binds no variant and sends no request", async () => {
    await using rig = await agyRig();

    const [{ state, windows }] = await rig.check().finished;

    expect(state).toBe("available");
    expect(windows.map(({ label }) => label)).toEqual(["Argon weekly"]);
    expect(rig.agy.calls().map(({ args }) => args[0])).toEqual(["--version", "-p"]);
    expect(rig.box.simulator.requests).toEqual([]);
  });

  it.each([
    ["1.1.11", /^available/, 2],
    ["agy version 1.10.0 (linux)", /^available/, 2],
    ["1.1.10", /^disabled: agy 1.1.10 is too old/, 1],
    ["Update to 1.2.0! This is 1.1.9", /^disabled: agy 1.1.9 is too old/, 1],
    ["unknown flag", /^unknown: agy did not give its version/, 1],
  ])("whose version is %s", async (version, expected, calls) => {
    await using rig = await agyRig();
    rig.agy.set({ version, report: report() });

    expect(await outcome(rig)).toMatch(expected);
    expect(rig.agy.calls()).toHaveLength(calls);
  });

  it("reads again each time, since its account cannot be told", async () => {
    await using rig = await agyRig();
    await outcome(rig);
    // With no week of its own, Argon draws on the shared one.
    const spent = report(99);
    spent.command.data.groups.splice(1, 1);
    rig.agy.set({ report: spent });

    expect(await outcome(rig)).toMatch(/^exhausted: weekly/);
  });

  it("is unknown when agy does not succeed", async () => {
    await using rig = await agyRig();
    rig.agy.set({ report: { ...report(), status: "ERROR" } });

    expect(await outcome(rig)).toMatch(/^unknown.*"status"/);
  });

  it("still needs the Antigravity login in Pi", async () => {
    await using rig = await agyRig();
    rig.logins = {};

    expect(await outcome(rig)).toBe("disabled: not signed in");
  });

  it("ends an agy that waits for a sign-in", async () => {
    await using rig = await agyRig();
    rig.agy.set({ hang: true });
    const session = new AbortController();
    const reading = outcome(rig, { signal: session.signal });
    const { pid } = await until(() => rig.agy.calls()[1]);

    session.abort();

    expect(await reading).toMatch(/^unknown/);
    await until(() => !isRunning(pid));
  });
});
