import { describe, expect, it } from "vitest";
import { GREETER, GREETER_FILES } from "../../src/build-engine/greeter.ts";
import {
  answerWith,
  buildBox,
  callsOf,
  intercept,
  ON_PLAIN,
  reportAfter,
  UNATTENDED,
} from "../../src/build-engine/harness.ts";
import { bash, briefOf } from "../../src/build-engine/script.ts";
import { CODER } from "../../src/catalog/support.ts";
import { until } from "../../src/index.ts";

const LARGE = Array.from(
  { length: 1200 },
  (_, at) => `export const word${at} = "the word numbered ${at}";\n`,
).join("");
const READS = [1, 300, 600].map((offset) => ({
  name: "read",
  arguments: { path: "large.js", offset },
}));
const HEAVY = {
  looks: READS,
  steps: {
    ...GREETER.steps,
    "Add farewell": [...READS, bash("cp large.js copy.js"), ...GREETER.steps["Add farewell"]],
  },
};
const files = { ...GREETER_FILES, "large.js": LARGE };
const pool = (members) => ({ pools: { auto: { enabled: true, members } } });
const ON_POOL = ["--model", "free-pool/auto"];

describe("a small model", () => {
  it.each([
    ["with context shaping", ["context-shaping"], ON_PLAIN],
    ["in a pool", ["free-pool", "context-shaping"], ON_POOL],
  ])("plans, builds and judges within 7,000 tokens %s", async (_, others, model) => {
    const settings = {
      "context-shaping.json": { budgets: { "sim-plain": 7000 } },
      "free-pool.json": pool(["sim-plain/a", "sim-plain/b"]),
    };
    await using box = await buildBox(HEAVY, {
      extensions: [...others, "build-engine"],
      files,
      settings,
    });

    const { stdout, exitCode } = await box.run(...model, "-p", UNATTENDED);

    expect(exitCode, stdout).toBe(0);
    expect(
      Math.max(...box.simulator.calls.map(({ inputTokens }) => inputTokens)),
    ).toBeLessThanOrEqual(7000);
    expect(
      callsOf(box, "grade-result")
        .map(briefOf)
        .join()
        .match(/^\+export const word\d+/gm),
    ).toHaveLength(1200);
    expect(stdout).toMatch(/sim-plain\/a: \d+ requests/);
  });

  it("blocks, and says why, on a request that cannot be made to fit", async () => {
    const settings = { "context-shaping.json": { budgets: { "sim-plain": 4000 } } };
    await using box = await buildBox(
      {},
      { extensions: ["context-shaping", "build-engine"], settings },
    );
    const { stdout, exitCode } = await box.run(
      ...ON_PLAIN,
      "-p",
      `${UNATTENDED} ${"and 1 2 3 ".repeat(1500)}`,
    );
    expect([exitCode, box.simulator.calls]).toEqual([3, []]);
    expect(stdout).toContain("The planner, sim-plain/a, cannot take the request: It does not fit");
  });

  it("builds within its window with no other extension", async () => {
    await using box = await buildBox(HEAVY, { files });
    const { stdout, exitCode } = await box.run("--model", "sim-plain/small", "-p", UNATTENDED);
    expect(exitCode, stdout).toBe(0);
    expect(
      box.simulator.calls.filter(({ status, maxTokens }) => status !== 200 || maxTokens < 1000),
    ).toEqual([]);
  });
});

describe("with the pool", () => {
  it("uses the roles' pools, and waits out seven total outages with a countdown and no question", async () => {
    const members = ["sim-plain/b", "sim-plain/c"];
    const pools = Object.fromEntries(
      ["planner", "builder", "judge"].map((role) => [role, { enabled: true, members }]),
    );
    await using box = await buildBox(
      {},
      {
        extensions: ["free-pool", "build-engine"],
        settings: { "free-pool.json": { pools } },
        sharedClock: true,
      },
    );
    const { clock, calls } = box.simulator;
    const limited = {
      status: 429,
      headers: { "retry-after": "1800" },
      body: { error: { message: "Rate limit reached" } },
    };
    const starts = [1, 2, 4, 7, 10, 12, 14];
    let down = false;
    intercept(box, () => {
      if (!down && starts[0] <= calls.filter(({ reply }) => reply && !reply.fault).length) {
        starts.shift();
        down = true;
      }
      return down ? { fault: { kind: "refuse", with: limited } } : undefined;
    });
    const pi = await box.rpc(...ON_PLAIN);
    const dialogs = answerWith(pi);
    const report = reportAfter(pi, UNATTENDED);

    // The judge is asked beside the steps, so two requests may meet one outage.
    const isWaiting = () =>
      /Waiting (29m|30m)/.test(pi.events.findLast(({ widgetKey }) => widgetKey)?.widgetLines);
    let ended;
    void report.then((text) => {
      ended = text;
    });
    for (;;) {
      await until(() => ended || isWaiting());
      if (ended) break;
      down = false;
      const seen = pi.events.length;
      clock.advance(1_810_000);
      await until(() => ended || pi.events.slice(seen).some(({ widgetKey }) => widgetKey));
    }

    expect(ended).toMatch(/^Build passed[\s\S]*Time spent waiting: [3-7]h/);
    expect([dialogs, starts]).toEqual([[], []]);
    const refused = calls.filter(({ fault }) => fault).length;
    expect([refused >= 14, refused <= 28]).toEqual([true, true]);
    expect(calls.map(({ model }) => model)).not.toContain("a");
    expect(
      pi.events.some(({ widgetLines }) =>
        /Waiting .* for free-pool\/builder/.test(widgetLines?.join()),
      ),
    ).toBe(true);
  });
});

it("waits for a catalog model's allowance outside a pool, and then goes on", async () => {
  await using box = await buildBox(
    {},
    { extensions: ["catalog", "build-engine"], sharedClock: true },
  );
  const body = { error: { message: "Rate limit exceeded. Try again in 2h." } };
  box.simulator.cues.push({ fault: { kind: "refuse", with: { status: 429, body } } });
  const pi = await box.rpc("--model", CODER);
  pi.onDialog = ({ options }) => options?.[0] ?? true;
  const report = reportAfter(pi, UNATTENDED);

  await until(
    () => pi.notices().some((notice) => /^Waiting (2h|1h 59m)/.test(notice)),
    () => pi.notices().join("\n"),
  );
  expect(box.simulator.calls).toHaveLength(1);
  box.simulator.clock.advance(7_300_000);

  expect(await report).toMatch(/^Build passed/);
});
