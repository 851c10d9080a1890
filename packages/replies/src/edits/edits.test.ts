import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { call, reply, text } from "../../test/support.ts";
import { withNearestLines } from "./failed-edit.ts";
import { reindent } from "./indentation.ts";
import { mendEdits } from "./mend-edits.ts";

const cwd = mkdtempSync(join(tmpdir(), "edits-"));
afterAll(() => rmSync(cwd, { recursive: true }));
const FILE = "class A:\n    def f():\n        if x:\n            go()\n        end()\n";
const TABS = FILE.replaceAll("    ", "\t");

function applied(file, oldText, newText) {
  const mended = reindent(file, { oldText, newText });
  return mended && file.replace(mended.oldText, mended.newText);
}

describe("an edit that differs only in indentation", () => {
  const DEEPER = FILE.replace("go()", "if y:\n                go()");
  it.each([
    ["no base", FILE, "if x:\n    go()", "if x:\n    if y:\n        go()", DEEPER],
    [
      "two spaces for four",
      FILE,
      "    if x:\n      go()",
      "    if x:\n      if y:\n        go()",
      DEEPER,
    ],
    [
      "spaces for tabs",
      TABS,
      "    if x:\n      go()",
      "    if x:\n      if y:\n        go()",
      DEEPER.replaceAll("    ", "\t"),
    ],
    ["one line", TABS, "      go()", "      if y:\n        go()", DEEPER.replaceAll("    ", "\t")],
    [
      "a start at the first word",
      TABS,
      "go()\n        end()",
      "run()\n        end()",
      TABS.replace("go", "run"),
    ],
    [
      "a line that moves out",
      FILE,
      "  if x:\n    go()",
      "  if x:\n    go()\ndone",
      FILE.replace("go()", "go()\n    done"),
    ],
  ])("takes the file's, with %s", (_, file, oldText, newText, wanted) =>
    expect(applied(file, oldText, newText)).toBe(wanted),
  );

  it.each([
    ["matches as it is", FILE, "    go()"],
    ["matches in two places", FILE + FILE, "if x:\n  go()"],
    ["has another nesting", FILE, "  go()\n  end()"],
    ["has other words", FILE, "if x:\n  stop()"],
  ])("is left alone if it %s", (_, file, oldText) =>
    expect(applied(file, oldText, "x")).toBeUndefined(),
  );

  it("is mended beside an exact one, in a file with CRLF and a byte-order mark", () => {
    writeFileSync(join(cwd, "crlf"), `\uFEFF${TABS.replaceAll("\n", "\r\n")}`);
    const exact = { oldText: "class A", newText: "class B" };
    const edits = [exact, { oldText: "if x:\r\n  go()", newText: "go()" }];
    const { content } = mendEdits(reply([call("edit", { path: "crlf", edits })]), cwd);
    expect(content[0].arguments.edits).toEqual([
      exact,
      { oldText: "\t\tif x:\n\t\t\tgo()", newText: "\t\tgo()" },
    ]);
  });
});

describe("any other failed edit", () => {
  const filler = Array.from({ length: 30 }, (_, at) => `line${at}\n`).join("");
  function fail(file, oldText, said = "Could not find the exact text") {
    writeFileSync(join(cwd, "f"), file);
    const input = { path: "f", edits: [{ oldText, newText: "" }] };
    const event = { toolName: "edit", isError: true, input, content: [text(said)] };
    const changed = withNearestLines(event, cwd);
    expect(withNearestLines({ ...event, ...changed }, cwd)).toBeUndefined();
    return changed?.content[1].text;
  }

  it("shows the nearest lines, once", () => {
    expect(fail(`${filler}const total = 1;\n`, "let total = 2;")).toMatch(
      /line 27:\nline26.*total = 1/s,
    );
  });

  it("shows where a text that is not unique stands", () => {
    expect(fail(`go()\n${filler}go()\n`, "go()", "Found 2 occurrences")).toContain("lines 1, 32.");
  });

  it("shows no part of a private key, and nothing of a file that the tool was refused", () => {
    const key = `-----BEGIN PRIVATE KEY-----\n${"c2VjcmV0\n".repeat(9)}-----END PRIVATE KEY-----\n`;
    expect(fail(`${key}port = 1\n`, "port = 2")).not.toContain("c2VjcmV0");
    expect(fail("port = 1\n", "port = 2", "Blocked")).toBeUndefined();
  });
});
