import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { foldsIn, requestsIn } from "../entries.ts";
import { inputTokensOf, ratioOf, withReading } from "./calibration.ts";
import { openStore } from "./store.ts";

const SAMPLES = join(import.meta.dirname, "../../samples/v1");

function scratchFile() {
  const folder = mkdtempSync(join(tmpdir(), "shaping-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, "calibration.json");
}

describe("a model's ratio", () => {
  it("is cautious before the first reading, and then the highest recent one", () => {
    expect(ratioOf([])).toBeGreaterThan(1.39);
    expect(ratioOf(withReading([1.1], 1000, 1050))).toBeCloseTo(1.11, 2);
  });

  it("forgets an old high reading", () => {
    let readings = [2];
    for (let at = 0; at < 12; at++) readings = withReading(readings, 1000, 1000);
    expect(ratioOf(readings)).toBeCloseTo(1.01);
  });

  it.each([
    [5000, 0],
    [5000, 12],
    [5000, 900_000],
    [5000, Number.NaN],
    [30, 60],
  ])("ignores %d tokens reported as %d", (counted, real) => {
    expect(withReading([1.2], counted, real)).toEqual([1.2]);
  });

  it("counts cached tokens", () => {
    expect(inputTokensOf({ input: 100, cacheRead: 4000, cacheWrite: 50, output: 7 })).toBe(4150);
  });
});

describe("the store", () => {
  const add = (reading) => (old) => ({ ...old, readings: [...old.readings, reading] });

  it("keeps what two processes learn", async () => {
    const path = scratchFile();
    const stores = [openStore(path, expect.unreachable), openStore(path, expect.unreachable)];
    for (const [at, store] of stores.entries()) store.learn("a/b", add(1 + at));
    await Promise.all(stores.map((store) => store.saved()));
    expect(openStore(path, expect.unreachable).get("a/b").readings.toSorted()).toEqual([1, 2]);
  });

  it.each([
    ['{"version":1,"mod', /damaged/],
    ['{"version":2}', /newer/],
  ])("leaves %s alone, says so once, and learns in memory", async (text, message) => {
    const path = scratchFile();
    writeFileSync(path, text);
    const problems = [];
    const store = openStore(path, (problem) => problems.push(problem));
    store.learn("a/b", add(1.2));
    await store.saved();
    expect(problems).toEqual([expect.stringMatching(message)]);
    expect([readFileSync(path, "utf8"), store.get("a/b").readings]).toEqual([text, [1.2]]);
  });
});

it("says once that calibration cannot be saved, and learns in memory", async () => {
  const blocker = scratchFile();
  writeFileSync(blocker, "");
  const problems = [];
  const store = openStore(join(blocker, "calibration.json"), (problem) => problems.push(problem));
  for (const reading of [1.1, 1.2]) store.learn("a/b", () => ({ readings: [reading] }));
  await store.saved();
  expect(problems).toEqual([expect.stringContaining("Cannot save")]);
  expect(store.get("a/b").readings).toEqual([1.2]);
});

describe("version 1", () => {
  it("of the state file opens", () => {
    const path = scratchFile();
    copyFileSync(join(SAMPLES, "calibration.json"), path);
    expect(openStore(path, expect.unreachable).get("groq/openai/gpt-oss-120b")).toEqual({
      readings: [1.02, 1.013],
      limitTokens: 8000,
    });
  });

  it("of the session entries opens whole, and a newer one is passed over", () => {
    const [request, fold] = JSON.parse(readFileSync(join(SAMPLES, "entries.json"), "utf8"));
    const entries = [request, fold, { ...fold, data: { ...fold.data, version: 2 } }];
    expect([requestsIn(entries), foldsIn(entries)]).toEqual([[request.data], [fold.data]]);
  });
});
