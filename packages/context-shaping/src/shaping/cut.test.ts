import { describe, expect, it } from "vitest";
import {
  bash,
  calls,
  chatter,
  count,
  edit,
  lines,
  PROMPT,
  read,
  reply,
  session,
  textOf,
  user,
} from "../../test/conversation.ts";
import { fingerprintOf } from "../history/part.ts";
import { recallPage } from "./recall.ts";

const layersOf = ({ cut }) =>
  Object.keys(cut.saved)
    .filter((layer) => cut.saved[layer] > 0)
    .sort();
const talk = (turns) =>
  Array.from({ length: turns }, (_, at) => [
    user(`Question ${at}`),
    reply(lines("prose", 60)),
  ]).flat();

describe("old turns", () => {
  it("drops reads that a later one covers, and nothing else", async () => {
    const file = lines("a", 150);
    const again = Array.from({ length: 6 }, (_, at) => [
      ...read("a.ts", `// ${at}\n${file}`),
    ]).flat();
    const fitted = await session(8000)([
      user("Start"),
      ...bash("ls", lines("listing", 30)),
      ...again,
    ]);
    expect(layersOf(fitted)).toEqual(["reads"]);
    expect(textOf(fitted.messages)).toContain("listing_30");
  });

  it.each([
    ["another range", read("a.ts", lines("a", 30, 200), { offset: 200, limit: 30 })],
    [
      "a read that stopped short",
      read("a.ts", `${lines("a", 20)}\n\n[Showing lines 1-20 of 300. Use offset=21 to continue.]`),
    ],
    ["a failed read", calls([["read", { path: "a.ts" }, "No such file", true]])],
    ["a read with arguments we do not know", read("a.ts", "const b = 1;", { symbol: "b" })],
  ])("does not take %s to cover a read", async (_name, later) => {
    const fitted = await session(4000)([
      user("Start"),
      ...chatter(12),
      ...read("a.ts", lines("a", 100)),
      ...later,
    ]);
    expect(fitted.messages.map((message) => textOf([message]))).toContain(lines("a", 100));
  });

  it("stubs the oldest output first, with an id that recalls it page by page", async () => {
    const output = lines("first", 700);
    const fitted = await session(8000)([
      user("Start"),
      ...bash("one", output),
      ...bash("two", lines("second", 60)),
      ...chatter(4),
    ]);
    expect(layersOf(fitted)).toEqual(["output"]);
    expect(textOf(fitted.messages)).toContain("second_60");
    const [, id] = /^\[700-line output removed; to see it, recall_output id "(\w+)"\]$/m.exec(
      textOf(fitted.messages),
    );
    let recalled = "";
    for (let offset = 0; offset !== undefined; ) {
      const [{ text }] = recallPage(fitted.history.turns, { id, offset }, 500, count);
      expect(count(text)).toBeLessThan(540);
      const [, page, next] = /^(.*?)(?:\n\[\d+ more.*offset=(\d+)\])?$/s.exec(text);
      recalled += page;
      offset = next && Number(next);
    }
    expect(recalled).toBe(output);
    expect(() => recallPage(fitted.history.turns, { id: "nope" }, 500, count)).toThrow(
      /No output has the id "nope"/,
    );
    expect(() => recallPage(fitted.history.turns, { id, offset: -1 }, 500, count)).toThrow(
      /whole number from 0/,
    );
  });

  it("does not name the recall tool to a model that lacks it", async () => {
    const work = [...bash("cat", lines("long", 900)), ...chatter(2)];
    const messages = [{ ...PROMPT, toolsAdded: [] }, user("Start"), ...work];
    const text = textOf((await session(4000)([], { messages })).messages);
    expect(text).toContain("repeat the call");
    expect(text).not.toContain("recall");
  });

  it("drops the oldest turns, and logs what they did", async () => {
    const work = [
      ...read("/project/seen.ts", "a"),
      ...edit("changed.ts", "a", "b"),
      ...bash("npm test", "Command exited with code 1", true),
    ];
    const fitted = await session(4000)([user("Start"), ...work, ...talk(30), user("Last")]);
    expect(layersOf(fitted)).toContain("turns");
    expect(textOf(fitted.messages)).toContain(
      "Changed: changed.ts\nRead: seen.ts\n- bash: npm test → failed: Command exited with code 1",
    );
  });
});

describe("a task that an extension set", () => {
  it("stays like the user's own", async () => {
    const brief = user(`Step 3: ${lines("brief", 40)}`, "extension");
    const { messages } = await session(4000)([
      brief,
      ...chatter(100),
      user("Hurry"),
      ...chatter(100),
    ]);
    expect(messages).toContainEqual(brief);
  });
});

describe("a fold", () => {
  const history = [user("Start"), ...bash("early", lines("early", 30)), ...chatter(30)];
  const fold = {
    opening: fingerprintOf(history[1]),
    through: fingerprintOf(history[21]),
    summary: "We chose SQLite.",
  };

  it("stands for the turns that it covers, and is never dropped", async () => {
    const fitted = await session(4000, { folds: [fold] })([...history, ...chatter(300)]);
    expect(layersOf(fitted)).toContain("fold");
    expect(textOf(fitted.messages)).toContain("We chose SQLite.");
  });

  it("waits for the next cut, so that a cached prefix stands", async () => {
    const fitAt = session(4000);
    const { messages } = await fitAt(history);
    expect((await fitAt(history, { folds: [fold] })).messages).toEqual(messages);
  });

  it("is not used on a branch that left before its end", async () => {
    const { messages } = await session(4000, { folds: [fold] })([
      ...history.slice(0, 11),
      ...chatter(30),
    ]);
    expect(textOf(messages)).not.toContain("SQLite");
  });
});

it("keeps the summary of a compaction first, shortened to its share", async () => {
  const { messages } = await session(4000)([
    user(lines("summary", 600), "summary"),
    ...chatter(60),
    user("Last"),
  ]);
  expect(textOf([messages[1]])).toMatch(/^const summary_1 .*\[Clipped.*recall_output/s);
});
