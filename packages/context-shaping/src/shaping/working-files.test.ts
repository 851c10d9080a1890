import { expect, it } from "vitest";
import {
  bash,
  calls,
  chatter,
  edit,
  lines,
  read,
  session,
  textOf,
  user,
} from "../../test/conversation.ts";

const filesIn = ({ parts }) =>
  textOf(parts.filter(({ kind }) => kind === "files").map(({ message }) => message));

it("keeps a file's latest text after its read and its edits are gone", async () => {
  const work = [
    ...read("a.ts", lines("a", 40)),
    ...edit("/project/a.ts", "a_7 = value(7)", "a_7 = mended()"),
  ];
  const fitted = await session(4000)([user("Start"), ...work, ...chatter(100)]);
  expect(filesIn(fitted)).toContain(lines("a", 40).replace("value(7)", "mended()"));
});

it("joins ranges that were read apart, without the tool's note between them", async () => {
  const first = read(
    "a.ts",
    `${lines("a", 20)}\n\n[20 more lines in file. Use offset=21 to continue.]`,
    { limit: 20 },
  );
  const fitted = await session(4000)([
    user("Start"),
    ...first,
    ...read("a.ts", lines("a", 20, 21), { offset: 21 }),
    ...chatter(100),
  ]);
  expect(filesIn(fitted)).toContain(lines("a", 40));
});

it("keeps the part of a large file that is being worked on", async () => {
  const work = [...read("a.ts", lines("a", 1500)), ...edit("a.ts", "a_900 =", "b_900 =")];
  const files = filesIn(await session(4000)([user("Start"), ...work, ...chatter(15)]));
  expect(files).toContain(lines("a", 20, 901));
  expect(files).not.toContain("a_100 ");
});

it("forgets a file after a change that it cannot follow, but not after one that failed", async () => {
  const after = async (turn) =>
    filesIn(
      await session(4000)([
        user("Start"),
        ...read("a.ts", lines("a", 40)),
        ...turn,
        ...chatter(100),
      ]),
    );
  expect(await after(calls([["edit", { path: "a.ts", patch: "" }, "Done"]]))).toBe("");
  expect(await after(calls([["write", { path: "a.ts", content: "" }, "Denied", true]]))).toContain(
    "a_40",
  );
});

it("adds the lines around an edit after the other excerpts when they were cut", async () => {
  const fitAt = session(12_000);
  const history = [
    user("Start"),
    ...read("old.ts", lines("old", 600)),
    ...chatter(20),
    ...read("new.ts", lines("new", 600)),
    ...chatter(6),
  ];
  const { messages: before } = await fitAt(history);
  expect(textOf(before)).not.toContain("old_310");
  const { messages } = await fitAt([...history, ...edit("old.ts", "old_300 =", "renamed =")]);
  const tail = before.findIndex(({ role }) => role === "assistant");
  expect(messages.slice(0, tail)).toEqual(before.slice(0, tail));
  expect(textOf([messages[tail]])).toMatch(/old_299.*old_310/s);
});

it("keeps the lines that an error points at", async () => {
  const work = [...read("src/a.ts", lines("a", 1500)), ...chatter(8)];
  const error = bash("tsc", "src/a.ts(900,7): error TS2304", true);
  expect(filesIn(await session(4000)([user("Start"), ...work, ...error]))).toContain("a_900 ");
});

it("pins a file that the model keeps reading again", async () => {
  const file = lines("loop", 250);
  const others = (round) =>
    [0, 1].flatMap((at) => read(`other${round}${at}.ts`, lines(`other${round}${at}`, 150)));
  const rounds = (count) => [
    user("Start"),
    ...Array.from({ length: count }, (_, round) => [
      ...read("loop.ts", file),
      ...others(round),
    ]).flat(),
    ...chatter(4),
  ];
  const calm = await session(8000)(rounds(2));
  const looping = await session(8000)(rounds(3));
  expect([calm.cut.pinned, textOf(calm.messages).includes(file)]).toEqual([[], false]);
  expect([looping.cut.pinned, textOf(looping.messages).includes(file)]).toEqual([
    ["loop.ts"],
    true,
  ]);
});

const shownAfter = async (text, edits) => {
  const [call, result] = edit("a.ts", "old", "new");
  call.content.find(({ type }) => type === "toolCall").arguments = { path: "a.ts", edits };
  const work = [...read("a.ts", text), call, result];
  return filesIn(await session(4000)([user("Start"), ...work, ...chatter(100)]));
};

it("applies an edit of several lines to a file with CRLF line ends", async () => {
  const edits = [{ oldText: "one()\ntwo()", newText: "both()" }];
  const shown = await shownAfter("start()\r\none()\r\ntwo()\r\nend()", edits);
  expect(shown).toContain("start()\nboth()\nend()");
  expect(shown).not.toContain("one()");
});

it("matches each edit of a call against the original text", async () => {
  const shown = await shownAfter("a = left\nb = right", [
    { oldText: "left", newText: "right" },
    { oldText: "right", newText: "left" },
  ]);
  expect(shown).toContain("a = right\nb = left");
});

it("forgets lines that an edit matched in spite of their quotes and trailing spaces", async () => {
  const edits = [{ oldText: 'say("hi")\nwait()', newText: "greet()" }];
  const shown = await shownAfter("start()\nsay(“hi”)  \nwait()\nend()", edits);
  expect(shown).toContain("start()");
  expect(shown).toContain("greet()");
  expect(shown).not.toMatch(/say|wait/);
});
