import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, relative } from "node:path";
import { contentText } from "@mariozechner/pi-ai";
import { createEditTool, createReadTool, createWriteTool } from "@mariozechner/pi-coding-agent";
import { afterAll, describe, expect, it } from "vitest";
import {
  fileOf,
  fuzzyForm,
  isMissedEdit,
  parseRead,
  replacementsOf,
  withLf,
  writtenText,
} from "./tools.ts";

const cwd = mkdtempSync(join(tmpdir(), "tools-"));
afterAll(() => rmSync(cwd, { recursive: true }));
const file = join(cwd, "a.txt");
const tools = { read: createReadTool(cwd), write: createWriteTool(cwd), edit: createEditTool(cwd) };

/** Runs Pi's own tool on a file that holds `text`. */
async function run(name, text, more) {
  writeFileSync(file, text);
  const call = { name, arguments: { path: "a.txt", ...more } };
  const input = tools[name].prepareArguments?.(structuredClone(call.arguments)) ?? call.arguments;
  const { content, isError = false } = await tools[name]
    .execute("id", input)
    .catch(({ message }) => ({ content: [{ type: "text", text: message }], isError: true }));
  const event = { toolName: name, content, isError };
  return { call, event, output: contentText(content), after: readFileSync(file, "utf8") };
}

it.each(["a.txt", file, `~/${relative(homedir(), file)}`])(
  "takes the path %s as Pi does",
  async (path) => {
    const { call, output } = await run("read", "found", { path });
    expect([output, fileOf(call, cwd)]).toEqual(["found", file]);
  },
);

it("takes a leading @ as part of the name, as Pi does", async () => {
  const { call, after } = await run("write", "old", { path: "@a.txt", content: "new" });
  expect([after, readFileSync(fileOf(call, cwd), "utf8")]).toEqual(["old", "new"]);
});

describe("Pi's read", () => {
  const read = async (text, range) => {
    const { call, output } = await run("read", text, range);
    return parseRead(call, output);
  };

  it("selects lines by offset and limit alone", () => {
    expect(Object.keys(tools.read.parameters.properties)).toEqual(["path", "offset", "limit"]);
  });

  it("returns a whole file with nothing added", async () => {
    expect(await read("a\nb")).toEqual({ lines: ["a", "b"], firstLine: 1, toEnd: true });
  });

  it("counts from 1, and adds a note when it stops at the limit", async () => {
    const part = await read("a\nb\nc\nd", { offset: 2, limit: 2 });
    expect(part).toEqual({ lines: ["b", "c"], firstLine: 2, toEnd: false });
  });

  it.each([
    ["lines", "x"],
    ["bytes", "x".repeat(200)],
  ])("adds a note when it stops at its own limit of %s", async (_limit, line) => {
    const { lines, toEnd } = await read(Array(5000).fill(line).join("\n"));
    expect([new Set(lines), toEnd]).toEqual([new Set([line]), false]);
  });

  it("gives only a note for a line that is too long", async () => {
    expect(await read("x".repeat(100_000))).toBeUndefined();
  });

  it("leaves the CR of the last line that it returns", async () => {
    const { lines } = await read("a\r\nb\r\nc", { limit: 2 });
    expect([lines, lines.map(withLf)]).toEqual([
      ["a\r", "b\r"],
      ["a", "b"],
    ]);
  });
});

it("Pi's write replaces the file with `content`", async () => {
  const { call, after } = await run("write", "old", { content: "new" });
  expect([after, writtenText(call)]).toEqual(["new", "new"]);
});

describe("Pi's edit", () => {
  const edit = (text, ...pairs) =>
    run("edit", text, { edits: pairs.map(([oldText, newText]) => ({ oldText, newText })) });
  const change = { oldText: "a", newText: "b" };

  it.each([{ edits: [change] }, change])("takes %j", async (input) => {
    const { call, after } = await run("edit", "a", input);
    expect([after, replacementsOf(call.arguments)]).toMatchObject(["b", [change]]);
  });

  it("matches all of a call's edits against the original", async () => {
    expect((await edit("a b", ["a", "b"], ["b", "c"])).after).toBe("b c");
  });

  it("matches whatever the line ends are", async () => {
    expect((await edit("a\r\nb\r\n", ["a\nb", "c"])).after).toBe("c\r\n");
  });

  it("overlooks trailing spaces and the style of quotes, dashes and spaces", async () => {
    const [text, plain] = ["\u201Ca\u201D \u2014\u00A0\u2018b\u2019  \nc", "\"a\" - 'b'\nc"];
    expect([(await edit(text, [plain, "d"])).after, fuzzyForm(text)]).toEqual(["d", plain]);
  });

  it("words a miss apart from its other failures", async () => {
    const failures = [
      await edit("a", ["x", ""]),
      await edit("a", ["a", "b"], ["x", ""]),
      await edit("a a", ["a", ""]),
      await run("edit", "a", { path: "missing.txt", ...change }),
    ];
    expect(failures.map(({ event }) => event.isError)).toEqual([true, true, true, true]);
    expect(failures.map(({ event }) => isMissedEdit(event))).toEqual([true, true, false, false]);
  });
});
