import * as fc from "fast-check";
import { expect, it } from "vitest";
import { plainLine, plainText } from "./text.ts";

it("removes colours, titles, bells and direction overrides", () => {
  expect(plainText("\x1b[31mred\x1b[0m\x07 \u202Eflip\r\n\tok")).toBe("red flip\n\tok");
});

it("leaves no control character in a line, and never splits a character", () => {
  const text = fc.string({ unit: fc.constantFrom(..."a \n\x1b[]m\x9b\x07\0😀") });
  fc.assert(
    fc.property(text, fc.integer({ min: 1, max: 8 }), (input, maxLength) => {
      const line = plainLine(input, maxLength);
      expect(line).not.toMatch(/[\p{Cc}\p{Cs}]/u);
      expect(line.length).toBeLessThanOrEqual(maxLength);
    }),
  );
});
