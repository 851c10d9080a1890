import { CAUTIOUS_RATIO } from "@pi-thrift/quota/size/estimate";
import { describe, expect, it } from "vitest";
import {
  bash,
  calls,
  chatter,
  count,
  lines,
  MODEL,
  PROMPT,
  read,
  realTokens,
  reply,
  session,
  textOf,
  user,
} from "../../test/conversation.ts";

describe("a request under its budget", () => {
  it("passes untouched, without the recall tool", async () => {
    const history = [user("Hello"), ...chatter(5)];
    const { messages, cut } = await session(4000)(history);
    expect(cut).toBeUndefined();
    expect(messages).toEqual([
      { role: "system", content: PROMPT.content, timestamp: 0 },
      ...history,
    ]);
  });

  it("loads the tokenizer only once it might be near", async () => {
    let loads = 0;
    const fitAt = session(4000, { counter: async () => ++loads && count });
    await fitAt([user("Hello"), ...chatter(2)]);
    expect(loads).toBe(0);
    await fitAt([user("Hello"), ...chatter(6)]);
    expect(loads).toBe(1);
  });

  it("counts images, and thinking only if this model will be sent it", async () => {
    const image = { type: "image", data: "AAAA", mimeType: "image/png" };
    const history = [
      user([image, image]),
      reply([
        { type: "thinking", thinking: lines("idea", 250) },
        { type: "text", text: "Ok" },
      ]),
      user("Go"),
    ];
    expect((await session(4000)(history)).cut).toBeDefined();
    expect(
      (await session(4000)(history, { model: { ...MODEL, id: "other" } })).cut,
    ).toBeUndefined();
  });
});

describe("from one request to the next", () => {
  const startsWith = (later, earlier) =>
    JSON.stringify(later.slice(0, earlier.length)) === JSON.stringify(earlier);

  it("cuts well below the limit, and then only appends", async () => {
    const fitAt = session(8000);
    const history = [user("Start")];
    let before = [];
    const cutTo = [];
    for (let step = 0; step < 100; step++) {
      history.push(...chatter(1));
      const { messages } = await fitAt(history);
      if (!startsWith(messages, before)) cutTo.push(realTokens(messages));
      before = messages;
    }
    expect(cutTo.length).toBeGreaterThan(2);
    expect(cutTo.length).toBeLessThan(15);
    expect(Math.max(...cutTo)).toBeLessThan(6500);
  });

  it("keeps each model's own cut", async () => {
    const fitAt = session(8000);
    const history = [user("Start"), ...chatter(40)];
    const { messages: first } = await fitAt(history);
    await fitAt(history, { model: { ...MODEL, id: "small" }, budgetTokens: 2000 });
    expect(startsWith((await fitAt([...history, ...chatter(3)])).messages, first)).toBe(true);
  });

  it("follows a history that was rewritten", async () => {
    const fitAt = session(3000);
    const [opening, ...rest] = [user("The key is hunter2"), ...chatter(30)];
    await fitAt([opening, ...rest]);
    const { messages } = await fitAt([{ ...opening, content: "The key is *******" }, ...rest]);
    expect(textOf(messages)).toContain("*******");
    expect(textOf(messages)).not.toContain("hunter2");
  });

  it("is not changed by what a later hook does to its result", async () => {
    const fitAt = session(3000);
    const history = [user("Start"), ...chatter(30)];
    const { messages } = await fitAt(history);
    const sent = structuredClone(messages);
    messages[1].content[0].text = "Tampered";
    expect((await fitAt(history)).messages).toEqual(sent);
  });
});

describe("the newest turn", () => {
  it("goes whole if it can, whatever else must go", async () => {
    const file = lines("big", 300);
    const { messages } = await session(4000)([
      user("Start"),
      ...chatter(20),
      ...read("big.ts", file),
    ]);
    expect(messages.at(-1).content[0].text).toBe(file);
  });

  it("has a file clipped at a line, and says where to read on", async () => {
    const { messages } = await session(3000)([
      user("Start"),
      ...read("big.ts", lines("big", 900, 11), { offset: 11 }),
    ]);
    const [, last, next] = /big_(\d+) = \S+\n+\[Clipped.*read with offset=(\d+), or recall/.exec(
      textOf(messages),
    );
    expect(Number(next)).toBe(Number(last) + 1);
  });

  it("keeps both ends of a command's output, and a small result beside it whole", async () => {
    const turn = calls([
      ["bash", { command: "test" }, `${lines("log", 900)}\n3 failed`],
      ["bash", { command: "ls" }, lines("small", 20)],
    ]);
    const { messages } = await session(3000)([user("Start"), ...turn]);
    expect(textOf([messages.at(-2)])).toMatch(/^const log_1 .*\[Clipped.*3 failed$/s);
    expect(messages.at(-1)).toEqual(turn[2]);
  });

  it("is told in a note when its arguments are too large, rather than shortened", async () => {
    const write = calls([["write", { path: "big.ts", content: lines("big", 900) }, "Wrote it."]]);
    const { messages } = await session(3000)([user("Start"), ...bash("ls", "a"), ...write]);
    expect(messages.slice(1).every(({ role }) => role === "user")).toBe(true);
    expect(textOf([messages.at(-1)])).toContain("Called write big.ts → ok\nWrote it.");
  });
});

describe("a large prompt", () => {
  const messages = (size) => [{ ...PROMPT, content: lines("rule", size) }, user("Say hi")];

  it("is not refused on the cautious guess alone", async () => {
    const fitted = await session(8000, { ratio: CAUTIOUS_RATIO })([], { messages: messages(700) });
    expect(realTokens(fitted.messages) * CAUTIOUS_RATIO).toBeGreaterThan(8000);
    expect(fitted.estimateTokens).toBeLessThanOrEqual(8000);
    expect(fitted.messages.at(-1).content).toBe("Say hi");
  });

  it("is refused, with what to do, once it is known not to fit", async () => {
    const { reason } = await session(8000, { ratio: 1.3 })([], { messages: messages(700) });
    expect(reason).toMatch(/prompt and tools take [\d.]+K of the 8K-token budget.*fewer tools/);
  });
});

it("sends commands' output without terminal codes, even under the budget, and a file as it is", async () => {
  const coloured = "\u001B[32mok\u001B[0m";
  const history = [user("Run"), ...bash("test", coloured), ...read("a.txt", coloured)];
  const fitAt = session(4000);
  await fitAt(history.slice(0, 3));
  const { messages } = await fitAt(history);
  expect([textOf([messages[3]]), textOf([messages[5]])]).toEqual(["ok", coloured]);
});

it("leaves Pi room for a reply, though Pi counts airy text by its characters", async () => {
  const airy = Array.from({ length: 40 }, (_, at) =>
    bash(`job ${at}`, `${" ".repeat(60)}x\n`.repeat(40)),
  ).flat();
  const model = { ...MODEL, contextWindow: 16_384 };
  const { messages } = await session(11_000, { model })([user("Start"), ...airy]);
  expect(16_384 - 4096 - textOf(messages).length / 3.5).toBeGreaterThan(500);
});
