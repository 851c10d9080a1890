import * as fc from "fast-check";
import { expect, it } from "vitest";
import {
  blocksOf,
  calls,
  lines,
  realTokens,
  reply,
  session,
  textOf,
  user,
} from "../../test/conversation.ts";

const UNITS = [
  "The quick brown fox jumps over it. ",
  "日本語のテキスト、한국어와 中文。",
  "👩‍👩‍👧‍👦🎉🧪",
  "QmFzZTY0K2VuY29kZWQvZGF0YQ9x",
  "function(a,b){return a&&b||!c?d[e]:void 0};",
  "<|endoftext|><|im_start|>",
  "\tconst value = compute(12345);\r\n",
  "}\n// note\n\n",
  "\ud83d",
  " ",
  "\n",
];
const times = fc.oneof(fc.nat(4), fc.nat(40), fc.nat(500));
const text = fc
  .array(fc.tuple(fc.constantFrom(...UNITS), times), { maxLength: 2 })
  .map((runs) => runs.map(([unit, count]) => unit.repeat(count)).join(""));
const IMAGE = { type: "image", data: "AAAA", mimeType: "image/png" };
const content = fc
  .tuple(text, fc.nat(12))
  .map(([said, dice]) => [{ type: "text", text: said }, ...(dice === 7 ? [IMAGE] : [])]);
const path = fc.constantFrom("a.ts", "./a.ts", "/project/b.ts", "../c.ts");
const input = fc.oneof(
  fc
    .record({ path, offset: fc.integer({ min: -1, max: 60 }) }, { requiredKeys: ["path"] })
    .map((args) => ["read", args]),
  fc.record({ path, content: text }).map((args) => ["write", args]),
  fc
    .record({
      path,
      edits: fc.array(fc.record({ oldText: text, newText: text }), { maxLength: 2 }),
    })
    .map((args) => ["edit", args]),
  fc.record({ command: text }).map((args) => ["bash", args]),
  fc.tuple(
    fc.constantFrom("read", "edit", "other"),
    fc.dictionary(fc.constantFrom("path", "edits", "x"), fc.jsonValue({ maxDepth: 1 })),
  ),
);
const thinking = fc.record({
  type: fc.constant("thinking"),
  thinking: text,
  thinkingSignature: fc.constantFrom("", "reasoning", "signed"),
});
const lead = fc.array(fc.oneof(thinking, fc.record({ type: fc.constant("text"), text })), {
  maxLength: 2,
});
const toolTurn = fc
  .tuple(fc.array(fc.tuple(input, content, fc.nat(5)), { minLength: 1, maxLength: 4 }), lead)
  .map(([list, before]) =>
    calls(
      list.map(([call, output, dice]) => [...call, output, dice === 3]),
      before,
    ),
  );
const turn = fc.oneof(
  { weight: 8, arbitrary: toolTurn },
  { weight: 2, arbitrary: fc.string({ unit: "grapheme" }).map((said) => [user(`Do ${said}`)]) },
  {
    weight: 1,
    arbitrary: fc
      .tuple(content, fc.constantFrom("user", "shell", "extension", "summary"))
      .map((args) => [user(...args)]),
  },
  {
    weight: 1,
    arbitrary: fc
      .tuple(lead, fc.constantFrom("stop", "error", "aborted"))
      .map(([said, stopReason]) => [reply(said, { stopReason })]),
  },
  // A call with no result, and a result with no call.
  {
    weight: 1,
    arbitrary: fc.tuple(toolTurn, fc.nat(1)).map(([messages, at]) => messages.toSpliced(at, 1)),
  },
);

const blocksIn = (messages, type) =>
  messages.flatMap(blocksOf).filter((block) => block.type === type);

function expectValid(sent, history) {
  const [prompt, first] = sent;
  expect([prompt.role, first.role]).toEqual(["system", "user"]);
  let open = [];
  for (const message of sent.slice(1)) {
    if (message.role === "toolResult") expect(open.shift()).toBe(message.toolCallId);
    else {
      expect(open).toEqual([]);
      expect(textOf([message]).trim() || blocksIn([message], "image")[0]).toBeTruthy();
      open = blocksIn([message], "toolCall").map(({ id }) => id);
    }
  }
  expect(open).toEqual([]);
  const originals = new Map(history.map((message) => [message.timestamp, message]));
  const fixed = (message) =>
    blocksOf(message).filter(
      (block) => block.type === "toolCall" || block.thinkingSignature === "signed",
    );
  for (const message of sent.filter(({ role }) => role === "assistant")) {
    // An answer from a dropped turn keeps only its prose.
    if (fixed(message).length > 0)
      expect(fixed(message)).toEqual(fixed(originals.get(message.timestamp)));
    expect(message.usage.totalTokens).toBe(0);
  }
  const typed = history.filter((message) => message.kind === "user" && textOf([message]).trim());
  const sentTyped = sent.filter(({ kind }) => kind === "user");
  for (const message of sentTyped) {
    const text = textOf([message]);
    if (!text.includes("[Clipped"))
      expect(text).toContain(textOf([originals.get(message.timestamp)]));
  }
  const order = sentTyped.map(({ timestamp }) => history.indexOf(originals.get(timestamp)));
  expect(order).toEqual([...new Set(order)].sort((a, b) => a - b));
  if (typed.length > 0) expect(order.at(-1)).toBeGreaterThanOrEqual(history.indexOf(typed.at(-1)));
}

it("gives a valid request within the budget at every step of any conversation", async () => {
  let cuts = 0;
  const conversation = fc.array(turn, { minLength: 1, maxLength: 14, size: "max" });
  await fc.assert(
    fc.asyncProperty(conversation, fc.integer({ min: 500, max: 9000 }), async (turns, budget) => {
      const fitAt = session(budget);
      const history = [];
      for (const messages of turns) {
        history.push(...messages);
        const fitted = await fitAt(history);
        expect(fitted.kind).toBe("fitted");
        expect(fitted.estimateTokens).toBeLessThanOrEqual(budget);
        if (!fitted.cut) continue;
        cuts++;
        expect(realTokens(fitted.messages)).toBeLessThanOrEqual(budget);
        expectValid(fitted.messages, history);
        expect(fitted.cut.parts.map(({ kind }) => kind).join()).not.toContain("replies,replies");
      }
    }),
    { numRuns: 150, endOnFailure: true },
  );
  expect(cuts).toBeGreaterThan(100);
});

it.each(UNITS.slice(0, 6).concat("a", " "))(
  "fits a megabyte of %j on one line, wherever it is",
  async (unit) => {
    const huge = `x${unit.repeat(2 ** 20 / unit.length)}`;
    const places = [
      calls([["read", { path: "big" }, huge]]),
      calls([["bash", { command: "cat big" }, huge]]),
      calls([["write", { path: "big", content: huge }, "Written."]]),
      calls(
        [["bash", { command: "ls" }, "big"]],
        [{ type: "thinking", thinking: huge, thinkingSignature: "signed" }],
      ),
      [user(huge, "shell")],
      [user(huge)],
      [reply(huge), user("Go on")],
    ];
    for (const place of places) {
      const fitAt = session(3000);
      const history = [user("Look at it")];
      for (const added of [place, calls([["bash", { command: "ls" }, lines("file", 150)]])]) {
        history.push(...added);
        const { messages } = await fitAt(history);
        expect(realTokens(messages)).toBeLessThanOrEqual(3000);
        expectValid(messages, history);
      }
    }
  },
);

it("fits hundreds of parallel calls", async () => {
  const history = [
    user("Read all"),
    ...calls(Array.from({ length: 400 }, (_, at) => ["read", { path: `f${at}` }, lines("x", 20)])),
  ];
  const { messages } = await session(4000)(history);
  expect(realTokens(messages)).toBeLessThanOrEqual(4000);
  expectValid(messages, history);
});
