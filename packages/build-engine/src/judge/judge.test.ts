import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { splitBytes } from "../clip.ts";
import { conform, jsonIn } from "../models/reply.ts";
import { fileDiff } from "../repo/diff.ts";
import { ReviewAnswer, resultAnswer } from "./answers.ts";
import { measure, wordsOfGates } from "./tampering.ts";
import { combineReviews } from "./verdict.ts";

const changed = (path, ...lines) =>
  fileDiff(path, `diff --git\n--- a\n+++ b\n@@ @@\n${lines.join("\n")}`);

describe("changes to tests and gates", () => {
  const named = wordsOfGates(["npm test"], { test: "npm run unit", unit: "sh scripts/unit.sh" });

  it.each([
    [{ ...changed("tests/a.py"), deleted: true }, "deleted"],
    [{ ...changed("a.old"), oldPath: "a.test.js" }, "renamed"],
    [changed(".gitignore", "+helper.js"), "the branch lacks"],
    [changed("a.test.ts", '-it("x")', '+it.skip("x")'), "skipped"],
    [changed("test_a.py", "+@pytest.mark.skip"), "skipped"],
    [changed("a_test.go", '+\tt.Skip("later")'), "skipped"],
    [changed("src/lib.rs", "+#[ignore]"), "skipped"],
    [changed("a.spec.js", "-expect(a).toBe(1);", "+// expect(a).toBe(1);"), "removed"],
    [
      changed("package.json", '-  "test": "vitest",', '+  "test": "true",'),
      "the gates depend on it",
    ],
    [changed("scripts/unit.sh", "+exit 0"), "the gates depend on it"],
    [changed("web/vitest.config.ts", "+exclude"), "the gates depend on it"],
  ])("are found, case %#", (file, words) => {
    expect(measure([file], named).warnings.join()).toContain(words);
  });

  it("do not include new tests, new dependencies or plain code", () => {
    const files = [
      changed("a.test.js", '+it("x", () => expect(1).toBe(1));'),
      changed("package.json", '+    "ky": "^2.0.0",'),
      changed("src/latest.js", "-assert(a);"),
    ];
    expect(measure(files, named)).toEqual({ files: 3, added: 2, removed: 1, warnings: [] });
  });
});

describe("splitting", () => {
  it("keeps any text whole and each piece within its bytes", () => {
    const text = fc
      .array(fc.string({ unit: "binary" }), { size: "medium" })
      .map((lines) => lines.join("\n"));
    const property = fc.property(text, fc.integer({ min: 4, max: 200 }), (whole, bytes) => {
      const pieces = splitBytes(whole, bytes);
      expect(pieces.join("")).toBe(whole);
      expect(
        pieces.every((piece) => piece.isWellFormed() && Buffer.byteLength(piece) <= bytes),
      ).toBe(true);
    });
    fc.assert(property, { seed: 7 });
  });
});

describe("the judge's answers", () => {
  it("are read through thinking, fences, chatter and loose JSON", () => {
    const reply =
      '<think>{"grade":"A"}</think>In {short}:\n```json\n{"grade": "d+", "findings": ["x",],}\n```\nBye';
    expect(conform(ReviewAnswer, jsonIn(reply))).toEqual({ grade: "D", findings: ["x"] });
  });

  it("are repaired, but never completed", () => {
    const reply = "{grade: 'B', findings: 'a.js: slow'} as in {limit: 3}";
    expect(conform(ReviewAnswer, jsonIn(reply, ReviewAnswer)).findings).toEqual(["a.js: slow"]);
    expect(() => jsonIn('{"requirements": [{"number": 1, "status": "met"}, {"nu')).toThrow("whole");
  });

  it("are not taken from thinking that was cut short", () => {
    expect(() => jsonIn('<think>Perhaps {"grade":"A"}, but')).toThrow("no JSON object");
  });

  it("have no finding where they say that there is none", () => {
    const answer = { grade: "A", findings: ["None", "No gaps found.", "No tests"] };
    expect(conform(ReviewAnswer, answer).findings).toEqual(["No tests"]);
  });

  it("may not pass over a requirement", () => {
    const requirements = [{ number: 1, status: "met", evidence: "a.js" }];
    expect(() => conform(resultAnswer(2), { requirements })).toThrow("answer every requirement");
  });

  it("give a phase the grade of its worst part", () => {
    const parts = ["B", "D", "A"].map((grade) => ({ grade, findings: [grade] }));
    expect(combineReviews(parts)).toEqual({ grade: "D", findings: ["D", "B", "A"] });
  });
});
