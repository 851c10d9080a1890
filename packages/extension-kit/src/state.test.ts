import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import * as v from "valibot";
import { afterAll, expect, it } from "vitest";
import { stateFile } from "./state.ts";

const folder = mkdtempSync(join(tmpdir(), "state-"));
afterAll(() => rmSync(folder, { recursive: true }));

function counter(name, content) {
  const path = join(folder, name);
  if (content !== undefined) writeFileSync(path, content);
  const schema = v.object({ count: v.number() });
  return stateFile({ path, version: 2, schema, initial: () => ({ count: 0 }) });
}

const increment = (state) => ++state.count;

it("starts from the initial state, and stores the version beside it", async () => {
  const file = counter("new/folder/count.json");
  expect(await file.update(increment)).toBe(1);
  expect(JSON.parse(readFileSync(file.path, "utf8"))).toEqual({ version: 2, count: 1 });
});

it.each([
  ['{"version":3,"count":1}', "written by a newer pi-thrift"],
  ['{"version":2,"cou', "is damaged (it is not complete JSON)"],
  ["", "is damaged"],
  ["null", "it has no known version"],
  ['{"version":2,"count":"1"}', '"count": expected number'],
])("leaves %j alone, and says why", async (content, why) => {
  const file = counter("refused.json", content);
  await expect(file.update(increment)).rejects.toThrow(why);
  expect(readFileSync(file.path, "utf8")).toBe(content);
});

it("saves nothing and frees the lock when the change throws", async () => {
  const file = counter("throws.json");
  const failing = file.update((state) => {
    state.count = 99;
    throw new Error("no");
  });
  await expect(failing).rejects.toThrow("no");
  expect(await file.update(increment)).toBe(1);
});

it("says so when the folder cannot be made", async () => {
  writeFileSync(join(folder, "file"), "");
  await expect(counter("file/count.json").update(increment)).rejects.toThrow("Cannot save");
});

it.each([
  ["just now", 0],
  ["before the clock was set back", 3600],
])("outlasts a lock that a killed process took %s", async (name, aheadSeconds) => {
  const file = counter(`${name}.json`);
  const at = Date.now() / 1000 + aheadSeconds;
  mkdirSync(`${file.path}.lock`);
  utimesSync(`${file.path}.lock`, at, at);
  expect(await file.update(increment)).toBe(1);
});

it("loses no change among several processes", async () => {
  const file = counter("shared.json");
  const program = `
    import * as v from "valibot";
    import { stateFile } from "./state.ts";
    const schema = v.object({ count: v.number() });
    const options = { path: process.argv[1], version: 2, schema, fsync: false };
    const file = stateFile({ ...options, initial: () => ({ count: 0 }) });
    for (let turn = 0; turn < 100; turn++) await file.update((state) => state.count++);`;
  const args = ["--input-type=module", "-e", program, file.path];
  const run = () => promisify(execFile)(process.execPath, args, { cwd: import.meta.dirname });
  await Promise.all([run(), run(), run(), run()]);
  expect(file.read()).toEqual({ count: 400 });
});

it("keeps the old state when a write is cut short, as on a full disk", async () => {
  const file = counter("short.json", '{"version":2,"count":7}');
  const program = `
    import { changeFile } from "./files.ts";
    await changeFile(process.argv[1], (write) => write("x".repeat(9000), { fsync: false }));`;
  const node = [process.execPath, "--input-type=module", "-e", program, file.path];
  const run = promisify(execFile)("sh", ["-c", 'ulimit -f 1; exec "$@"', "sh", ...node], {
    cwd: import.meta.dirname,
  });
  await expect(run).rejects.toThrow("Cannot save");
  expect(file.read()).toEqual({ count: 7 });
});
