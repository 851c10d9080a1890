import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import {
  buildBox,
  callsOf,
  intercept,
  ON_PLAIN,
  read,
  reportAfter,
  runBuild,
  subjects,
} from "../../src/build-engine/harness.ts";
import { bash, briefOf, kindOf, taskOf, write } from "../../src/build-engine/script.ts";
import { until } from "../../src/index.ts";

const REQUEST = "Write the letters";
const LINE = `/build --yes --gate true ${REQUEST}`;
const STALL = { fault: { kind: "stall" } };

/** `needs` gives each step's title and the steps that it needs. Each writes a file of its name. */
function letters(needs, steps = {}) {
  const planned = Object.entries(needs).map(([title, after]) => ({
    title,
    after,
    detail: "",
    serves: ["R1"],
    check: "It is there",
  }));
  const own = Object.keys(needs).map((name) => [
    name,
    [write(`${name}.txt`, `the letter ${name}\n`)],
  ]);
  return {
    plan: {
      title: "Letters",
      requirements: [{ id: "R1", text: REQUEST }],
      phases: [{ title: "All", steps: planned }],
      gates: ["true"],
    },
    looks: [],
    steps: { ...Object.fromEntries(own), ...steps },
    requirements: [{ text: REQUEST, evidence: "the letter" }],
  };
}

const started = (box) => [...new Set(callsOf(box, "step").map(taskOf))];
const history = (box) => subjects(box, "build/letters");

describe("steps that do not need each other", () => {
  it("run four at once, land in the plan's order, and end with fields for a program", async () => {
    const six = { a: [], b: [], c: [], d: [], e: [], f: [] };
    const last = { g: [bash("cat a.txt f.txt > g.txt")] };
    await using box = await buildBox(letters({ ...six, g: Object.keys(six) }, last));
    let atOnce;
    intercept(box, async (call) => {
      if (kindOf(call) !== "step") return;
      await until(() => started(box).length >= 4);
      atOnce ??= started(box).toSorted();
      if (taskOf(call) === "a") await until(() => started(box).includes("f"));
    });

    const { stdout, exitCode } = await box.run(...ON_PLAIN, "--mode", "json", LINE);

    expect([exitCode, atOnce, history(box)]).toEqual([0, [..."abcd"], [..."abcdefg"]]);
    expect(box.git("show", "build/letters:g.txt")).toBe("the letter a\nthe letter f");
    expect(box.simulator.calls).toHaveLength(18);
    expect(JSON.parse(stdout.trim().split("\n").at(-1)).message.details).toMatchObject({
      outcome: "passed",
      branch: "build/letters",
      gates: [{ command: "true", status: "green" }],
      requirements: [{ text: REQUEST, met: true }],
      cost: { requests: 18 },
    });
  });

  it("are done again on the new head if they conflict", async () => {
    const add = (name) => [bash(`echo the letter ${name} >> all.txt`)];
    await using box = await buildBox(letters({ a: [], b: [] }, { a: add("a"), b: add("b") }));
    const { stdout, exitCode } = await runBuild(box, LINE);
    expect([exitCode, history(box)]).toEqual([0, ["a", "b"]]);
    expect(stdout).toContain('"b" conflicts with earlier work in all.txt');
    expect(box.git("show", "build/letters:all.txt")).toBe("the letter a\nthe letter b");
  });

  it("all go on from where they were after kill -9, and leave no checkout", async () => {
    const names = [..."abcd"];
    const steps = names.map((name) => [name, [bash(`echo the letter >> ${name}.txt`)]]);
    await using box = await buildBox(
      letters({ a: [], b: [], c: [], d: [] }, Object.fromEntries(steps)),
    );
    const first = box.spawn([...ON_PLAIN, "-p", LINE]);
    first.stdin.end();
    intercept(box, (call) =>
      !first.killed && taskOf(call) && call.turns.length > 2 ? STALL : undefined,
    );
    await until(() => box.simulator.calls.filter(({ fault }) => fault).length === 4);
    await until(() => read(box, ".git/pi-thrift/build-1.jsonl").split('"saved"').length > 4);
    const checkouts = () => readdirSync(join(box.home, ".cache/pi-thrift/checkouts"));
    expect(checkouts()).not.toEqual([]);
    first.kill("SIGKILL");
    await once(first, "exit");

    const { exitCode } = await runBuild(box, "/build resume");

    expect([exitCode, history(box), checkouts()]).toEqual([0, names, []]);
    for (const name of names)
      expect(box.git("show", `build/letters:${name}.txt`)).toBe("the letter");
    expect(callsOf(box, "step").filter(({ fault }) => !fault)).toHaveLength(8);
    expect(box.git("for-each-ref", "refs/pi-thrift")).toBe("");
  });
});

it("runs two builds in one Pi, and lists, shows, merges and discards each by name", async () => {
  const [one, other] = [letters({ a: [] }), letters({ b: [] })];
  await using box = await buildBox({
    ...one,
    plan: (brief) => (brief.includes("again") ? { ...other.plan, title: "More" } : one.plan),
    steps: { ...one.steps, ...other.steps },
  });
  const held = Promise.withResolvers();
  intercept(box, (call) => (kindOf(call) === "step" ? held.promise : undefined));
  const pi = await box.rpc(...ON_PLAIN);
  await pi.command(LINE);
  await pi.command(`${LINE} again`);
  await until(() => started(box).length === 2);

  expect(await pi.command("/build list")).toMatch(
    /^2 +more +running +0\/1 +More\n1 +letters +running/,
  );
  expect(await pi.command("/build pause")).toMatch(/Say which build: .*letters \| more/);
  expect(await pi.command("/build merge more")).toContain("That build is running");
  expect(await reportAfter(pi, "/build pause more")).toMatch(/^Build blocked: More/);
  await pi.command("/build steer 1.1 Mind the newline");
  held.resolve();
  await until(() => pi.notices().some((notice) => notice.startsWith("Build passed: Letters")));
  expect(await reportAfter(pi, "/build resume")).toMatch(/^Build passed: More/);

  const told = callsOf(box, "step").filter((call) =>
    JSON.stringify(call.turns).includes("Mind the"),
  );
  expect([...new Set(told.map(taskOf))]).toEqual(["a"]);
  expect(await pi.command("/build diff 2")).toContain("+the letter b");
  expect(await pi.command("/build merge")).toContain("Say which build");
  expect(await pi.command("/build merge letters")).toBe("Merged build/letters into main.");
  expect(await pi.command("/build discard")).toContain("To get it back: git branch build/more");
  expect(await pi.command("/build list")).toMatch(/more +discarded[\s\S]*letters +passed, merged/);
  expect(await pi.command("/build status nothing")).toContain('There is no build "nothing"');
  expect([read(box, "a.txt"), box.git("branch", "--list", "build/more")]).toEqual([
    "the letter a\n",
    "",
  ]);
});

it("finds a gate that cannot run before any request, and forgets that start at the next", async () => {
  await using box = await buildBox(letters({ a: [] }));
  const pi = await box.rpc(...ON_PLAIN);
  const report = await reportAfter(pi, `/build --yes --gate no-such-linter ${REQUEST}`);
  expect([report, box.simulator.calls]).toEqual([expect.stringContaining("not found"), []]);
  await reportAfter(pi, LINE);
  expect(await pi.command("/build list")).toMatch(/^2 +letters +passed.*\n1 +discarded/);
  box.git("merge", "build/letters");
  expect(await pi.command("/build merge")).toBe("No build has anything left to merge here.");
});

it("runs a project's setup only once a person has approved it", async () => {
  const files = { ".pi/build-engine.json": '{ "setup": ["touch ~/ran"] }' };
  await using box = await buildBox(letters({ a: [] }), { files });
  const hasRun = () => readdirSync(box.home).includes("ran");
  expect((await runBuild(box, LINE)).stderr).toContain("No one has approved this project's setup");
  const pi = await box.rpc(...ON_PLAIN);
  const shown = [];
  pi.onDialog = ({ title }) => {
    shown.push([title.includes("$ touch ~/ran"), hasRun()]);
    return "Approve";
  };
  await reportAfter(pi, `/build ${REQUEST}`);
  expect([shown, hasRun()]).toEqual([[[true, false]], true]);
  expect(briefOf(callsOf(box, "step").at(-1))).toContain("true: green before the build");
});
