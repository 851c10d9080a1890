import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import {
  bash,
  chatter,
  edit,
  lines,
  read,
  realTokens,
  session,
  textOf,
  user,
} from "../../test/conversation.ts";
import { createFileCheck } from "../history/file-check.ts";
import { createLineReader } from "../session/disk.ts";

const functions = (length) =>
  Array.from({ length }, (_, at) => `function step${at}() {\n${lines(`s${at}`, 18)}\n}`).join("\n");

describe("reads", () => {
  it("keep a file's first page beside its second", async () => {
    const [first, second] = [lines("a", 280), lines("a", 280, 281)];
    const pages = [
      ...read("a.ts", first, { limit: 280 }),
      ...read("a.ts", second, { offset: 281 }),
    ];
    const text = textOf((await session(6800)([user("Start"), ...chatter(9), ...pages])).messages);
    expect([text.includes(first), text.includes(second)]).toEqual([true, true]);
  });

  it("fill the room with what fits of a file that cannot stay whole, and repeat nothing", async () => {
    const fitAt = session(6800);
    const history = [user("Start"), ...read("b.ts", lines("b", 250)), ...chatter(20)];
    await fitAt(history);
    history.push(...read("a.ts", functions(26)), ...read("b.ts", lines("b", 250)));
    const { messages } = await fitAt(history);
    expect(textOf(messages).match(/b_100 /g)).toHaveLength(1);
    expect(textOf(messages)).toMatch(/s10_18 .*501: function step25/s);
    expect(realTokens(messages)).toBeGreaterThan(5800);
  });

  it("do not leave a file in the excerpts once it is read again", async () => {
    const fitAt = session(8000);
    const history = [user("Start"), ...read("a.ts", lines("a", 50)), ...chatter(40)];
    await fitAt(history);
    const { messages } = await fitAt([...history, ...read("a.ts", lines("a", 50))]);
    expect(textOf(messages).match(/a_20 /g)).toHaveLength(1);
  });

  it("give an outline when clipped, and later say which lines were seen", async () => {
    const fitAt = session(6800);
    const history = [user("Start"), ...read("a.ts", functions(80), { offset: 101 })];
    const clipped = textOf((await fitAt(history)).messages);
    expect(clipped).toContain("\n1681: function step79() {");
    const next = Number(/read with offset=(\d+)/.exec(clipped)[1]);

    const { messages } = await fitAt([...history, ...bash("test", lines("out", 200))]);

    expect(textOf(messages)).toContain(`You saw lines 101-${next - 1}, not lines ${next}-1700.`);
  });
});

describe("a file that changes behind the model's back", () => {
  const FILE = lines("a", 60);
  async function after(change, { between = 20, next = bash("git diff", "a diff") } = {}) {
    const cwd = mkdtempSync(join(tmpdir(), "shaping-"));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    const path = join(cwd, "a.ts");
    writeFileSync(path, FILE);
    const fitAt = session(4000, { cwd, checkFiles: createFileCheck(createLineReader()) });
    const history = [user("Start"), ...chatter(20), ...read("a.ts", FILE)];
    await fitAt(history);
    history.push(...chatter(between));
    expect(textOf((await fitAt(history)).messages)).toContain(FILE);
    change(path);
    return textOf((await fitAt([...history, ...next])).messages);
  }

  it.each([20, 0])(
    "loses the changed lines and gains none, %d turns after its read",
    async (between) => {
      const text = await after(
        (path) => writeFileSync(path, `// unseen\n${FILE.replace("a_30 ", "renamed ")}`),
        { between },
      );
      expect(text).not.toMatch(/a_30 |renamed|unseen/);
      expect(text).toContain(`near-line="32">\n${lines("a", 30, 31)}`);
      expect(text).toContain("a diff");
    },
  );

  it.each([
    ["deleted", (path) => rmSync(path)],
    ["huge", (path) => truncateSync(path, 2 ** 32)],
    ["a pipe", (path) => rmSync(path) ?? execFileSync("mkfifo", [path])],
  ])("is not shown again once it is %s", async (_name, change) => {
    expect(await after(change)).not.toContain("a_1 ");
  });

  it("stays after a change of line ends, or the model's own edit", async () => {
    expect(await after((path) => writeFileSync(path, FILE.replaceAll("\n", "\r\n")))).toContain(
      FILE,
    );
    const edited = (path) => writeFileSync(path, FILE.replace("a_30 ", "b "));
    expect(await after(edited, { between: 0, next: edit("a.ts", "a_30 ", "b ") })).toContain(FILE);
  });
});
