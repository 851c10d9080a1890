import { expect, it } from "vitest";
import { hex, machine } from "../test/machine.ts";

const VALUE = hex("value", 24);
const text = (content) => [{ type: "text", text: content }];
const SHOWN = { role: "toolResult", content: text(`API_TOKEN=${VALUE}`) };

it("masks every part of a history by what a later part shows, in a copy", async () => {
  const { maskMessages, told } = machine();
  const thinking = { type: "thinking", thinking: VALUE, thinkingSignature: VALUE.repeat(2) };
  const call = { type: "toolCall", name: "bash", arguments: { command: `echo ${VALUE}` } };
  const history = [
    { role: "system", content: VALUE },
    { role: "user", content: VALUE },
    { role: "assistant", content: [thinking, ...text(VALUE), call] },
    SHOWN,
  ];
  const before = structuredClone(history);

  const masked = await maskMessages(history);

  expect(JSON.stringify(masked)).not.toContain(VALUE);
  expect(await maskMessages(history)).toEqual(masked);
  expect([history, told]).toEqual([before, ["token"]]);
});

it("knows a value from turns that the request no longer holds", async () => {
  const { maskMessages, shown } = machine();
  await maskMessages([], [SHOWN]);
  expect(await shown(`It was ${VALUE}.`)).toBe("It was #.");
});
