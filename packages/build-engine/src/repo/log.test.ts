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
import { reportText } from "../screens/report.ts";
import { approvedGates } from "./approved-gates.ts";
import { createLog, openLog } from "./log.ts";

function samples() {
  const folder = mkdtempSync(join(tmpdir(), "build-log-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(join(import.meta.dirname, "../../samples/v1"), folder, { recursive: true });
  return { folder, path: join(folder, "build-1.jsonl") };
}

it("opens what version 1 stored", () => {
  const { folder, path } = samples();
  expect(reportText(openLog(path).build)).toMatch(/^Build passed[\s\S]*3 of 3[\s\S]*D→A/);
  expect(approvedGates(folder)).toEqual(["node test.js"]);
});

it("drops a line that a kill cut short, and writes on after it", () => {
  const { path } = samples();
  appendFileSync(path, '{"type":"waited","ms":9');
  const log = openLog(path);
  const { waitedMs } = log.build;
  log.record({ type: "waited", ms: 5 });
  expect(openLog(path).build.waitedMs).toBe(waitedMs + 5);
});

it("does not write over another process's events", () => {
  const { path } = samples();
  const [one, other] = [openLog(path), openLog(path)];
  other.record({ type: "waited", ms: 5 });
  expect(() => one.record({ type: "waited", ms: 5 })).toThrow("another process");
});

it.each([
  [(text) => text.replace('"version":1', '"version":2'), "newer pi-thrift"],
  [(text) => text.replace('"planned"', '"plan'), /damaged at line \d/],
  [() => "", "damaged at line 1"],
])("refuses a log that it cannot trust, case %#", (spoil, message) => {
  const { path } = samples();
  writeFileSync(path, spoil(readFileSync(path, "utf8")));
  expect(() => openLog(path)).toThrow(message);
});

it("keeps the last twenty builds", async () => {
  const { folder } = samples();
  for (let count = 0; count < 21; count++)
    await createLog(folder, { type: "requested", id: "b", request: "x", folder: "" });
  const logs = readdirSync(folder).filter((name) => name.startsWith("build-"));
  expect(logs).toHaveLength(20);
  expect(logs).toContain("build-22.jsonl");
});
