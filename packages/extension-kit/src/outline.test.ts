import { expect, it } from "vitest";
import { findSymbol, outline, symbolAround } from "./outline.ts";

const SOURCE = `import x from "x";
export const LIMIT = 3;
export class Client {
  #retry() {
    const local = 1;
  }
  send = async () => {
    return 1;
  };
}
function send() {}
test("sends twice", () => {
  const a = 1;
});
`;

const listed = async (path, text) =>
  (await outline(path, text)).map((it) => `${it.depth} ${it.name} ${it.line}-${it.endLine}`);

it.each([
  ["LF", SOURCE],
  ["CRLF and a byte-order mark", `\uFEFF${SOURCE.replaceAll("\n", "\r\n")}`],
])("lists a TypeScript file's symbols and tests, with %s", async (_, text) => {
  expect(await listed("a.ts", text)).toEqual([
    "0 LIMIT 2-2",
    "0 Client 3-10",
    "1 #retry 4-6",
    "1 send 7-9",
    "0 send 11-11",
    "0 sends twice 12-14",
  ]);
});

it.each([
  ["a.py", "class A:\n  @cached\n  def f(self):\n    x = 1\n", ["0 A 1-4", "1 f 2-4"]],
  ["a.go", "package a\ntype A struct {}\nfunc (a A) F() {\n}\n", ["0 A 2-2", "0 F 3-4"]],
  ["a.rs", "impl A {\n  fn f() {}\n}\n", ["0 A 1-3", "1 f 2-2"]],
  ["A.java", "class A {\n  void f() {}\n}\n", ["0 A 1-3", "1 f 2-2"]],
  ["a.c", "struct b x;\nint *f(int a) {\n  return 0;\n}\n", ["0 f 2-4"]],
  ["a.rb", "class A\n  def f\n  end\nend\n", ["0 A 1-4", "1 f 2-3"]],
  ["a.md", "# A\n```\n# no\n```\n## B\n# C\n", ["0 A 1-5", "1 B 5-5", "0 C 6-6"]],
  ["a.txt", "function f() {}", []],
])("outlines %s", async (path, text, expected) => {
  expect(await listed(path, text)).toEqual(expected);
});

it("finds a symbol by a line in it, or by its name as people write it", async () => {
  const symbols = await outline("a.ts", SOURCE);
  expect([1, 5, 10].map((line) => symbolAround(symbols, line)?.name)).toEqual([
    undefined,
    "#retry",
    "Client",
  ]);
  const names = ["send", "Client.send()", "retry", "Client.#retry", "class Client", "nothing"];
  expect(names.map((name) => findSymbol(symbols, name)?.line)).toEqual([11, 7, 4, 4, 3, undefined]);
});
