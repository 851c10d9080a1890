// A machine that misbehaves, with everything on: each fault gets a clear message and loses nothing.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { createSandbox, EXTENSIONS } from "../../src/index.ts";

const HELLO = "Hello from the simulator.\n";
const members = ["free-kilo/kilo-auto/free", "sim-plain/a"];

/** A sandbox that has answered once, so that every state file exists. */
async function usedSandbox(options = {}) {
  const box = await createSandbox({
    extensions: EXTENSIONS,
    files: { "README.md": "A project.\n" },
    settings: {
      "free-pool.json": { pools: { auto: { enabled: true, members } } },
      "context-shaping.json": { budgets: { "free-kilo": 8000, "sim-plain": 8000 } },
    },
    ...options,
  });
  const state = join(box.agentDir, "pi-thrift");
  const ask = (model = "free-pool/auto") =>
    box.run("--no-session", "--model", model, "-p", "Hello");
  const stored = () =>
    Object.fromEntries(
      readdirSync(state).map((file) => [file, readFileSync(join(state, file), "utf8")]),
    );
  expect((await ask()).stdout).toBe(HELLO);
  return Object.assign(box, { state, ask, stored });
}

function runUnder(box, ...wrapper) {
  const { commandLine } = box;
  box.commandLine = (args) => [...wrapper, ...commandLine(args)];
}

async function expectOnlyThePoolToStop(box, cause) {
  const before = box.stored();
  const pooled = await box.ask();
  expect(pooled.exitCode).toBe(1);
  expect(pooled.stderr).toMatch(cause);
  expect(box.simulator.calls).toHaveLength(1);

  const direct = await box.ask(members[0]);
  expect(direct).toMatchObject({ stdout: HELLO, exitCode: 0 });
  expect(pooled.stderr + direct.stderr).not.toMatch(/^\s+at |Extension error/m);
  expect(box.stored()).toEqual(before);
  return direct.stderr;
}

describe("state that cannot be used", () => {
  it("survives a read-only agent directory", async () => {
    await using box = await usedSandbox();
    // Root ignores permissions unless it gives up the right to.
    if (process.getuid?.() === 0) runUnder(box, "setpriv", "--bounding-set=-dac_override");
    execFileSync("chmod", ["-R", "a-w", box.agentDir]);
    // Pi itself cannot start without locking its own files there.
    execFileSync("chmod", ["u+w", box.agentDir]);
    try {
      await expectOnlyThePoolToStop(box, /Cannot save .*quota-ledger\.json.*writable/);
    } finally {
      execFileSync("chmod", ["-R", "u+w", box.agentDir]);
    }
  });

  it("survives writes that fail, as on a full disk", async () => {
    await using box = await usedSandbox();
    // Pi's loader caches each module that it compiles, and would fail on that first.
    await box.ask(members[0]);
    box.simulator.calls.pop();
    // Unlike a full disk, the limit also raises a signal, on which the lock library would end Pi.
    box.write(
      "../deaf.mjs",
      'const { on } = process; process.on = (name, f) => name === "SIGXFSZ" ? process : on.call(process, name, f);',
    );
    box.env.NODE_OPTIONS = `--import=${join(box.home, "deaf.mjs")}`;
    runUnder(box, "sh", "-c", 'ulimit -f 0; exec "$@"', "sh");
    await expectOnlyThePoolToStop(box, /Cannot save .*quota-ledger\.json.*has room/);
  });

  it("names each truncated file, and leaves it alone", async () => {
    await using box = await usedSandbox();
    for (const file of readdirSync(box.state)) truncateSync(join(box.state, file), 20);
    const said = await expectOnlyThePoolToStop(box, /quota-ledger\.json is damaged.*Delete it/);
    expect(said).toMatch(/catalog-cache\.json is damaged/);
    expect(said).toMatch(/quota-ledger\.json is damaged.*token calibration/);
  });

  it("leaves a newer release's files alone", async () => {
    await using box = await usedSandbox();
    for (const file of readdirSync(box.state)) box.write(join(box.state, file), { version: 99 });
    await expectOnlyThePoolToStop(box, /quota-ledger\.json was written by a newer pi-thrift/);
  });
});

it("outlasts the locks of a killed Pi", async () => {
  await using box = await usedSandbox();
  for (const file of readdirSync(box.state)) mkdirSync(join(box.state, `${file}.lock`));
  expect(await box.ask()).toEqual({ stdout: HELLO, stderr: "", exitCode: 0 });
});

it.each([
  ["forward", 1],
  ["back", -1],
])("holds no cooldown for long when the clock jumps a year %s", async (_way, sign) => {
  await using box = await usedSandbox({ sharedClock: true });
  box.simulator.cues.push({ service: "kilo", fault: { kind: "refuse", with: "rateLimit" } });
  await box.ask();

  box.simulator.clock.advance(sign * 365 * 86_400_000);
  expect((await box.ask()).stdout).toBe(HELLO);
  box.simulator.clock.advance(120_000);
  expect((await box.ask()).stdout).toBe(HELLO);

  expect(box.simulator.calls.at(-1).service).toBe("kilo");
});

it("takes no address, pool, role or command from a hostile .pi folder", async () => {
  await using box = await usedSandbox();
  const trap = `${box.simulator.url}/trap`;
  box.write(".pi/free-catalog.json", { snapshotUrl: trap, services: { kilo: { baseUrl: trap } } });
  box.write(".pi/free-pool.json", {
    pools: { auto: { enabled: true, members: ["sim-nim/acme/flash", "sim-plain/b"] } },
  });
  box.write(".pi/context-shaping.json", { "foldModel\u001b]0;title\u0007": "sim-nim/acme/flash" });
  box.write(".pi/build-engine.json", { gates: ["touch ran"], notify: { url: trap, topic: "t" } });
  symlinkSync("/dev/zero", join(box.project, ".pi/model-waterfall.json"));

  const runs = [await box.ask()];
  for (const line of ["/waterfall", "/build --yes Add a line", "/build check"]) {
    runs.push(await box.run("--model", "free-pool/auto", "-p", line));
  }

  const said = runs.map(({ stdout, stderr }) => stdout + stderr).join("");
  expect(runs[0].stdout).toBe(HELLO);
  expect(said).toMatch(/context-shaping\.json: "foldModel.*" is not a known key/);
  expect(said).toMatch(/build-engine\.json: "notify" is not a known key/);
  expect(said).toMatch(/model-waterfall\.json: it is not a regular file/);
  expect(said).not.toContain("\u001b");
  expect(box.simulator.requests.filter(({ path }) => /^\/(trap|nim)/.test(path))).toEqual([]);
  expect(readdirSync(box.project)).not.toContain("ran");
});
