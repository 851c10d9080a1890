import {
  appendFileSync,
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { keyOf, pending } from "../engine/next.ts";
import { reportText } from "../screens/report.ts";
import { approvedGates } from "./approved-gates.ts";
import { buildsIn, createLog, openLog, pruneLogs } from "./log.ts";

const OPENING = { type: "requested", id: "b", request: "x", folder: "" };

function samples(version = 1) {
  const folder = mkdtempSync(join(tmpdir(), "build-log-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(join(import.meta.dirname, `../../samples/v${version}`), folder, { recursive: true });
  return { folder, path: join(folder, "build-1.jsonl") };
}

it("opens what version 1 stored", () => {
  const { folder } = samples();
  expect(reportText(openLog(folder, 1).build)).toMatch(/^Build passed[\s\S]*3 of 3[\s\S]*D→A/);
  expect(approvedGates(folder)).toEqual(["node test.js"]);
});

it("opens what version 2 stored", () => {
  const { folder } = samples(2);
  const report = /^Build passed[\s\S]*3 of 3 steps on build\/[\s\S]*Judged by sim-plain\/a/;
  expect(reportText(openLog(folder, 1).build)).toMatch(report);
});

it("drops a line that a kill cut short, and writes on after it", () => {
  const { folder, path } = samples();
  appendFileSync(path, '{"type":"waited","ms":9');
  const log = openLog(folder, 1);
  const { waitedMs } = log.build;
  log.record({ type: "waited", ms: 5 });
  expect(openLog(folder, 1).build.waitedMs).toBe(waitedMs + 5);
});

it("does not write over another process's events", () => {
  const { folder } = samples();
  const [one, other] = [openLog(folder, 1), openLog(folder, 1)];
  other.record({ type: "waited", ms: 5 });
  expect(() => one.record({ type: "waited", ms: 5 })).toThrow("another process");
});

it.each([
  [(text) => text.replace('"version":1', '"version":3'), "newer pi-thrift"],
  [(text) => text.replace('"planned"', '"plan'), /damaged at line \d/],
  [() => "", "damaged at line 1"],
])("refuses a log that it cannot trust, case %#", (spoil, message) => {
  const { folder, path } = samples();
  writeFileSync(path, spoil(readFileSync(path, "utf8")));
  expect(() => openLog(folder, 1)).toThrow(message);
});

it("knows what is due after each event that version 1 stored, and writes on in version 2", () => {
  const { folder, path } = samples();
  const lines = readFileSync(path, "utf8").split(/(?<=\n)/);
  const seen = lines.map((_, at) => {
    writeFileSync(path, lines.slice(0, at + 1).join(""));
    const log = openLog(folder, 1);
    log.record({ type: "resumed" });
    expect(openLog(folder, 1).build).toEqual(log.build);
    const keys = pending(log.build).map(keyOf);
    return keys.filter((key) => !key.startsWith("list")).join(", ");
  });
  expect(seen.filter((keys, at) => keys !== seen[at - 1])).toEqual([
    "base",
    "baseline",
    "work 1.1",
    "work 1.2",
    "work 2.1, gates",
    "work fix-1.1",
    "work 2.1, gates",
    "work 2.1",
    "gates",
    "",
  ]);
});

it("names a damaged log, and still lists the others", async () => {
  const { folder, path } = samples();
  await createLog(folder, OPENING);
  writeFileSync(path, "{\n");
  const { builds, problems } = buildsIn(folder);
  expect([builds.length, problems]).toEqual([1, [expect.stringContaining("build-1.jsonl")]]);
});

it("numbers builds that start at once apart, and keeps twenty and any that are unfinished", async () => {
  const { folder } = samples();
  const logs = await Promise.all(Array.from({ length: 22 }, () => createLog(folder, OPENING)));
  for (const log of logs) if (log.build.number > 2) log.record({ type: "cancelled" });
  pruneLogs(folder, buildsIn(folder).builds);
  const names = readdirSync(folder).filter((name) => name.startsWith("build-"));
  expect(names).toHaveLength(20);
  expect(names).toEqual(expect.arrayContaining(["build-2.jsonl", "build-23.jsonl"]));
});
