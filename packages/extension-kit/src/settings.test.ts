import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as v from "valibot";
import { afterAll, describe, expect, it } from "vitest";
import { editSettings, readSettings } from "./settings.ts";

const Schema = v.strictObject({
  wait: v.optional(v.pipe(v.number(), v.maxValue(60)), 60),
  budgets: v.optional(v.record(v.string(), v.number()), {}),
  members: v.optional(v.array(v.union([v.string(), v.strictObject({ weight: v.number() })]))),
});

const folder = mkdtempSync(join(tmpdir(), "settings-"));
afterAll(() => rmSync(folder, { recursive: true }));
let files = 0;

function saved(content) {
  const path = join(folder, `${files++}.json`);
  if (content !== undefined) writeFileSync(path, content);
  return path;
}

describe("reading settings", () => {
  it.each([
    ["no file", undefined],
    ["an empty file", ""],
    ["only a comment", "// nothing yet\n"],
    ["only a byte-order mark", "\uFEFF"],
  ])("gives the defaults for %s", async (_name, content) => {
    const settings = await readSettings(saved(content), Schema);
    expect(settings).toEqual({ ok: true, value: { wait: 60, budgets: {} } });
  });

  it("takes comments, trailing commas, a byte-order mark, CRLF and $schema", async () => {
    const text = '\uFEFF// mine\r\n{ "$schema": "x", /* short */ "wait": 5,\r\n}\r\n';
    expect((await readSettings(saved(text), Schema)).value).toEqual({ wait: 5, budgets: {} });
  });

  it.each([
    ['{ "wiat": 5 }', '"wiat" is not a known key'],
    ['{ "wait": "5" }', '"wait": expected number, found "5"'],
    ['{ "wait": 61 }', '"wait": expected <=60, found 61'],
    ['{ "members": ["a", { "weight": true }] }', '"members.1.weight": expected number'],
    ['{ "members": [{}] }', '"members.0.weight" is missing'],
    ['{ "budgets": [7000] }', '"budgets": expected an object, found a list'],
    ["[]", "the top level: expected an object, found a list"],
    ['{ "wait": 1,\n"wait": 2 }', 'line 2: "wait" appears twice'],
    ['{ "budgets": { "__proto__": 1 } }', '"__proto__" cannot be used as a key'],
    ['{\n"wait": 1\n"budgets": {} }', "line 3: comma expected"],
    ["{ \u201Cwait\u201D: 1 }", "<U+201C>wait<U+201D>"],
    [Buffer.from('\uFEFF{ "wait": 5 }', "utf16le"), "is not UTF-8"],
    [Buffer.from('{ "wait": 5 }', "utf16le"), "is not UTF-8"],
    [Buffer.from("// caf\xe9\n{}", "latin1"), "is not UTF-8"],
    [`{}${" ".repeat(2 ** 20)}`, "over the limit of 1 MiB"],
    ["[".repeat(200_000), "nested too deeply"],
  ])("names the file and the cause (case %#)", async (content, cause) => {
    const path = saved(content);
    const { message } = await readSettings(path, Schema);
    expect(message).toContain(path);
    expect(message).toContain(cause);
  });

  it("refuses what is not a regular file", async () => {
    const path = saved();
    mkdirSync(path);
    expect((await readSettings(path, Schema)).message).toContain("not a regular file");
  });

  it("keeps escape sequences in a key out of the message", async () => {
    const { message } = await readSettings(saved('{ "\\u001b[2Jx": 1 }'), Schema);
    expect(message).toContain('"x" is not a known key');
  });
});

describe("editing settings", () => {
  const setWait = (value) => () => [{ path: ["wait"], value }];

  it("keeps comments, line ends and the byte-order mark", async () => {
    const path = saved('\uFEFF// mine\r\n{\r\n\t"wait": 5, // short\r\n}\r\n');
    await editSettings(path, Schema, setWait(9));
    expect(readFileSync(path, "utf8")).toBe('\uFEFF// mine\r\n{\r\n\t"wait": 9, // short\r\n}\r\n');
  });

  it.each([undefined, "// nothing yet"])("starts the object when the file is %j", async (text) => {
    const path = saved(text);
    await editSettings(path, Schema, setWait(9));
    expect((await readSettings(path, Schema)).value.wait).toBe(9);
    expect(readFileSync(path, "utf8")).toContain(text ?? "{");
  });

  it("writes through a link, as dotfile managers leave them", async () => {
    const [target, link] = [saved("{}"), saved()];
    symlinkSync(target, link);
    await editSettings(link, Schema, setWait(9));
    expect(lstatSync(link).isSymbolicLink()).toBe(true);
    expect(JSON.parse(readFileSync(target, "utf8"))).toEqual({ wait: 9 });
  });

  it.each([
    ["a broken file", '{ "wait": ', 9],
    ["a file that the edit would break", '{ "wait": 5 }', 900],
  ])("leaves %s alone", async (_name, text, value) => {
    const path = saved(text);
    await expect(editSettings(path, Schema, setWait(value))).rejects.toThrow(path);
    expect(readFileSync(path, "utf8")).toBe(text);
  });
});
