import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { cautiousTokens } from "@pi-thrift/quota/size/estimate";
import { afterAll, describe, expect, it } from "vitest";
import { builderBrief } from "./builder-brief.ts";
import { excerptsOf, readNamed } from "./excerpts.ts";
import { plannerBrief } from "./planner-brief.ts";
import { mapRepo } from "./repo-map.ts";
import { sourceReader } from "./sources.ts";

const numbered = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const body = (name) => `function ${name}() {\n${"  work(work(work(1)));\n".repeat(8)}} // ${name}`;
const BIG = [
  'import "first";',
  ...numbered(120, (at) => body(at === 70 ? "retryDelay" : `f${at}`)),
];
const FILES = {
  "package.json": '{ "scripts": { "test": "ava \\"a}\\"", "lint": "xo" }, "name": "x" }',
  "src/big.ts": BIG.join("\n"),
  "src/small.ts": "\uFEFFexport const a = 1;\r\nexport const b = 2;\r\n",
  "src/private.ts": "const retryDelay = 'hidden';",
  "logo.png": "\0\0",
  ...Object.fromEntries(numbered(300, (at) => [`lib/part${at % 100}/file${at}.ts`, "let x;\n"])),
};
const cwd = mkdtempSync(join(tmpdir(), "brief-"));
for (const [path, text] of Object.entries(FILES)) {
  mkdirSync(dirname(join(cwd, path)), { recursive: true });
  writeFileSync(join(cwd, path), text);
}
execFileSync("sh", ["-c", "git init -q && git add ."], { cwd });
afterAll(() => rmSync(cwd, { recursive: true }));
const read = sourceReader({ cwd, root: cwd }, async (path) => !path.includes("private"));
const shown = async (names, words = "") => excerptsOf(await readNamed(names, words, read), 2000);

describe("the text that a step names", () => {
  it("is a small file whole, however it was saved, and says what is not there", async () => {
    expect(await shown(["./src/small.ts:a", "src/new.ts", "logo.png", "src/private.ts"])).toBe(
      "### src/small.ts (whole)\nexport const a = 1;\nexport const b = 2;\n### src/new.ts (not there yet)",
    );
  });

  it.each([
    [["src/big.ts:retryDelay"], ""],
    [["src/big.ts:702-711"], ""],
    [["src/big.ts:f3,retryDelay"], ""],
    [["src/big.ts"], "Cap retryDelay."],
    [["src/big.ts:misspelt"], "Cap retryDelay."],
    [[], "Error at src/big.ts:705:3"],
  ])("holds the function and the imports, for %j %s", async (names, words) => {
    const text = await shown(names, words);
    expect(text).toContain(body("retryDelay"));
    expect(text).toContain('import "first";');
    expect(cautiousTokens(text)).toBeLessThanOrEqual(2000);
  });

  it("holds the uses of a name that the step speaks of, in a file too large to show", async () => {
    expect(await shown(["src/big.ts"], "Do as `work` does")).toContain("function f0() {\n  work(");
  });

  it("does not lose a small file to a large range", async () => {
    expect(await shown(["src/big.ts:1-9999", "src/small.ts"])).toContain("export const b = 2;");
  });
});

describe("a builder's brief", () => {
  const step = { title: "Cap it", detail: "Do.", serves: ["R1"], check: "c", command: "ava x" };
  const job = {
    task: { title: step.title, step },
    request: "Cap the delay",
    plan: { requirements: [], phases: [{ steps: [step] }], assumptions: ["No jitter"] },
    done: numbered(200, (at) => ({ title: `Step ${at}`, notes: "note ".repeat(50) })),
    ...{ remarks: [], actions: [], changed: [], findings: ["Zero is not handled"] },
    gates: ["xo"],
    baseline: [{ command: "xo", status: "red", exitCode: 1, output: "" }],
  };

  it("has the step's text, the gates' baseline, assumptions and findings, late in a long build", async () => {
    const brief = builderBrief(job, await readNamed(["src/big.ts:retryDelay"], "", read), 4000);
    const wanted = [
      "xo: red, exit code 1 before",
      "No jitter",
      "Zero is not",
      "`ava x`",
      "Step 199",
    ];
    for (const text of [body("retryDelay"), ...wanted]) expect(brief).toContain(text);
  });

  it.each([800, 2000, 4000])("fits %i tokens, and keeps the task", async (tokens) => {
    const files = await readNamed(["src/big.ts:1-1200"], "", read);
    const brief = builderBrief({ ...job, request: "語".repeat(9000) }, files, tokens);
    expect(cautiousTokens(brief)).toBeLessThanOrEqual(tokens);
    expect(brief).toContain("## Your task: Cap it\nDo.");
  });
});

describe("a planner's brief", () => {
  const request = "Cap `retryDelay` at a minute";
  const where = { cwd, env: process.env, signal: new AbortController().signal };

  it.each([1500, 4000])("maps the repository in %i tokens, nearest first", async (tokens) => {
    const brief = plannerBrief({ request }, await mapRepo(where, request, read), tokens);
    expect(cautiousTokens(brief)).toBeLessThanOrEqual(tokens);
    for (const text of ["big.ts 1201", "702-711 retryDelay", '"lint": "xo"', " in lib/"])
      expect(brief).toContain(text);
    expect(brief).not.toContain("hidden");
  });

  it("never cuts the request", async () => {
    const long = `${"word ".repeat(3000)}end`;
    expect(plannerBrief({ request: long }, await mapRepo(where, long, read), 1000)).toContain(long);
  });
});
