import { describe, expect, it } from "vitest";
import {
  bash,
  calls,
  chatter,
  count,
  lines,
  read,
  realTokens,
  reply,
  session,
  textOf,
  user,
} from "../../test/conversation.ts";
import { recallPage } from "./recall.ts";

const SENTENCE = "The exporter writes each invoice to its own page, with the totals at the foot. ";
const specification = (words) => `${SENTENCE.repeat(words / 15)}Finally, sign it.`;
const reads = (...sizes) => sizes.flatMap((size, at) => read(`f${at}.ts`, lines(`f${at}`, size)));
const opening = (words) => [
  user("I have a job for you"),
  reply("Go on"),
  user(specification(words)),
  reply("Shall I start?"),
  user("Go ahead"),
];
const recalled = ({ history }, id) => recallPage(history.turns, { id }, 50_000, count)[0].text;

describe("a specification", () => {
  it.each([[[300, 300]], [[490, 490]], [[2000, 2000, 2000]], [Array(40).fill(100)]])(
    "stays whole after reads of %j lines",
    async (sizes) => {
      const { messages, cut } = await session(6800)([...opening(1100), ...reads(...sizes)]);
      expect(textOf(messages)).toContain(specification(1100));
      expect(cut.shortened).toEqual([]);
    },
  );

  it("stays ahead of hundreds of later remarks, as does a rule", async () => {
    const remarks = Array.from({ length: 400 }, (_, at) => [
      user(`Now look at part ${at}`),
      reply("Seen"),
    ]);
    const history = [
      ...opening(1100),
      user("Never touch the schema."),
      ...remarks.flat(),
      user("Last"),
    ];
    const fitted = await session(6800)(history);
    expect(textOf(fitted.messages)).toContain(specification(1100));
    expect(textOf(fitted.messages)).toContain("Never touch the schema.");
    expect(textOf(fitted.messages)).toMatch(/\d+ of the user's messages are left out.*id "user"/);
    expect(recalled(fitted, "user")).toContain("Now look at part 0\n");
  });

  it("stays whole though it is mostly code", async () => {
    const history = opening(15).with(2, user(lines("field", 200)));
    const { messages } = await session(6800)([...history, ...reads(300, 300)]);
    expect(textOf(messages)).toContain(lines("field", 200));
  });

  it("stays whole beside a paste that is over the budget", async () => {
    const { messages } = await session(6800)([
      ...opening(1100),
      reply("Ok"),
      user(lines("log", 3000)),
    ]);
    expect(textOf(messages)).toContain(specification(1100));
  });

  it("is shortened if it cannot stay whole, with a way to get it back", async () => {
    const fitted = await session(6800)([...opening(9000), ...reads(250)]);
    const [, id] = /The exporter.*\[Clipped.*?id "(\w+)".*sign it\./s.exec(textOf(fitted.messages));
    expect(recalled(fitted, id)).toBe(specification(9000));
    expect(fitted.cut.shortened.map(({ text }) => text)).toEqual([specification(9000)]);
  });
});

describe("a paste that is over the budget", () => {
  const pasted = user(`Look:\n${lines("log", 3000)}\nWhat went wrong?`);

  it("is clipped to the room, with both its ends", async () => {
    const { messages } = await session(6800)([pasted]);
    expect(textOf(messages)).toMatch(/Look:.*\[Clipped.*recall_output.*What went wrong\?$/s);
    expect(realTokens(messages)).toBeGreaterThan(5000);
  });

  it("does not block the next message, and shrinks to its ends once the talk has moved on", async () => {
    const next = [pasted, reply("A timeout"), user("Say hi")];
    expect(textOf((await session(6800)(next)).messages)).toMatch(/log_100 .*A timeout\nSay hi$/s);
    const more = ["a", "b", "c", "d"].flatMap((text) => [reply("Ok"), user(text)]);
    expect(realTokens((await session(6800)([...next, ...more])).messages)).toBeLessThan(500);
  });
});

describe("the model's answers", () => {
  const OFFER = "Two names: A is Falcon, B is Heron.";
  const asked = [user("Suggest names"), reply(OFFER), user("Read the files first")];

  it.each([250, 490, 2000])("outlast two reads of %d lines", async (size) => {
    const history = [...asked, ...reads(size, size), reply("Read."), user("Use B"), ...reads(size)];
    expect(textOf((await session(6800)(history)).messages)).toMatch(
      /Suggest names.*B is Heron.*Use B/s,
    );
  });

  it("stay when they came with a call", async () => {
    const offer = calls([["bash", { command: "ls" }, "a"]], [{ type: "text", text: OFFER }]);
    const history = [
      user("Suggest names"),
      ...offer,
      ...chatter(30),
      user("Use B"),
      ...reads(2000),
    ];
    expect(textOf((await session(6800)(history)).messages)).toContain(OFFER);
  });

  it("stay whole ahead of excerpts, though they are long", async () => {
    const long = specification(1200);
    const history = [user("Plan it"), reply(long), user("Do it"), ...reads(900), ...chatter(6)];
    expect(textOf((await session(6800)(history)).messages)).toContain(long);
  });

  it("leave their question marked as answered when they go, and no other", async () => {
    const talk = ["One", "Two", "Three", "Four"].flatMap((text) => [
      user(text),
      reply(`Did ${text}`),
    ]);
    const working = [user("Five"), ...bash("ls", "a"), user("Hurry"), ...chatter(60)];
    const { messages } = await session(4000)([...talk, ...working]);
    expect(textOf(messages)).toContain(
      "[answered] One\n[answered] Two\nThree\nDid Three\nFour\nDid Four\nFive\nHurry\n",
    );
  });
});
