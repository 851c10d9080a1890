import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { call, callsIn, reply, run, stream } from "../../test/support.ts";
import { LS_CALL, QUOTINGS, WRITTEN } from "../../test/written.ts";
import { jsonObjectsIn } from "../syntax/json.ts";

const SEEDED = { seed: Number(process.env.SEED ?? 1), numRuns: 400 };
const LS = ["bash", { command: "ls -l" }];
const cuts = fc.array(fc.integer({ min: 1, max: 24 }), { minLength: 1, maxLength: 9 });
const written = fc.constantFrom(...WRITTEN.map(([, text]) => text));
const quoted = fc
  .tuple(fc.constantFrom(...Object.values(QUOTINGS)), written)
  .map(([quote, text]) => quote(text));
const scraps = [
  "<",
  "[",
  "{",
  "}",
  '"',
  "`",
  "```",
  "\n",
  " ",
  "é😀",
  "<tool_call>",
  "<|",
  "word",
  "> ",
  '{"name":',
  "<think>",
  "[TOOL_CALLS]",
];
const noise = fc
  .array(fc.constantFrom(...scraps), { maxLength: 30 })
  .map((all) => `So ${all.join("")} and so on.`);

function split(text, sizes) {
  const pieces = [];
  for (let at = 0; at < text.length; at += pieces.at(-1).length)
    pieces.push(text.slice(at, at + sizes[pieces.length % sizes.length]));
  return pieces;
}

describe("any split of a stream", () => {
  it("gives the same reply", async () => {
    const lead = fc.constantFrom("", "Looking.\n", "<think>Hm.</think>\n", "<think>\n");
    const text = fc.tuple(lead, fc.oneof(written, quoted, noise)).map((all) => all.join(""));
    const same = async (text, sizes) => {
      expect((await stream(split(text, sizes))).last).toEqual((await stream([text])).last);
    };
    await fc.assert(fc.asyncProperty(text, cuts, same), SEEDED);
  });

  it("passes text with no call through unchanged", async () => {
    const unchanged = async (text, sizes) => {
      const { last, shown } = await stream(split(text, sizes));
      expect([last.message.content, shown]).toEqual([[{ type: "text", text }], text]);
    };
    await fc.assert(fc.asyncProperty(fc.oneof(quoted, noise), cuts, unchanged), SEEDED);
  });

  it("shows no markup of a call that is made", async () => {
    const marked = written.filter((text) => /^[<[{]/.test(text));
    const hidden = async (text, sizes) => {
      const { shown, thought } = await stream(split(`<think>Hm.</think>Looking.\n${text}`, sizes));
      expect([thought, shown]).toEqual(["Hm.", "Looking.\n"]);
    };
    await fc.assert(fc.asyncProperty(marked, cuts, hidden), SEEDED);
  });

  it("never throws, whatever is cut out of a call or spliced into it", async () => {
    const ends = async (a, b, from, to, sizes) => {
      const { last } = await stream(split(a.slice(0, from) + b.slice(to), sizes));
      expect(["done", "lost"]).toContain(last.type);
    };
    await fc.assert(
      fc.asyncProperty(written, written, fc.nat(150), fc.nat(150), cuts, ends),
      SEEDED,
    );
  });
});

it.each([
  "The",
  "If a < b, then [1] and {x}",
  "The <tool_call> tag opens a call",
  `\`\`\`\n${LS_CALL}`,
  '{"version": 1, "more',
  "[a link](to",
])("shows %j before the reply has ended", async (text) => {
  expect((await stream([...text], true)).shown).toBe(text);
});

it("leaves a stream that repeats itself without end", async () => {
  function* endless() {
    for (;;) yield { type: "thinking_delta", contentIndex: 0, delta: "Wait. ", partial: reply([]) };
  }
  expect((await run(endless())).last).toMatchObject({ type: "lost", loss: "repetition" });
});

describe("calls as a service sent them", () => {
  const part = (index, id, name, given) => ({
    choices: [{ delta: { tool_calls: [{ index, id, function: { name, arguments: given } }] } }],
  });
  const done = [{ type: "done", message: reply([call("bash", {})]) }];
  const PWD = ["bash", { command: "pwd" }];

  it.each([
    [
      "one index",
      [part(0, "a", "bash", LS[1]), part(0, "b", "bash", '{"command":'), part(0, "", "", '"pwd"}')],
    ],
    ["one id and no index", [part(null, "a", "bash", LS[1]), part(null, "a", "bash", PWD[1])]],
    [
      "a new index for each piece",
      [part(0, "a", "bash", ""), part(1, "", "", LS[1]), part(2, "b", "bash", PWD[1])],
    ],
  ])("are told apart with %s", async (_, chunks) =>
    expect(callsIn((await run(done, { chunks })).last)).toEqual([LS, PWD]),
  );

  it("are taken from a stream that ends with no finish reason, only if whole", async () => {
    const error = reply([call("bash", {})], { errorMessage: "Stream ended without finish_reason" });
    const ending = async (given) =>
      (
        await run([{ type: "error", reason: "error", error }], {
          chunks: [part(0, "a", "bash", given)],
        })
      ).last;
    expect(callsIn(await ending(LS[1]))).toEqual([LS]);
    expect((await ending('{"command":"l')).type).toBe("error");
  });

  it("are taken from Groq's failed_generation, only if exact", async () => {
    const ending = async (failed_generation) => {
      const body = JSON.stringify({ error: { failed_generation } });
      return (await run([{ type: "error", reason: "error", error: reply([]) }], { body })).last;
    };
    expect(callsIn(await ending('<function=bash>{"command":"ls -l"}</function>'))).toEqual([LS]);
    for (const text of [
      "",
      "Sorry.",
      '<function=bash>{"command":"l',
      "<function=nope>{}</function>",
    ])
      expect((await ending(text)).type).toBe("error");
  });
});

it("finds whole JSON objects among prose, and none inside one that was cut off", () => {
  expect(jsonObjectsIn("So {x}:\n```json\n{grade: 'A',}\n```")).toEqual([{ grade: "A" }]);
  expect(jsonObjectsIn('{"all": [{"met": true}, {"met": fal')).toEqual([]);
});
