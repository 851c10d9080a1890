import * as fc from "fast-check";
import { expect, it } from "vitest";
import { hex, machine, mixed } from "../test/machine.ts";

const value = fc
  .tuple(fc.constantFrom(hex, mixed), fc.nat(), fc.integer({ min: 16, max: 64 }))
  .map(([make, seed, length]) => make(`${seed}`, length));
const KNOWN = [hex("known", 24), mixed("known", 40), `${mixed("a", 6)}$ '${mixed("b", 6)}`];
const ENV = { ".env": KNOWN.map((each, at) => `PASSWORD_${at}="${each}"\n`).join("") };
const piece = fc.oneof(
  fc.string({ unit: "binary", maxLength: 8 }),
  fc.constantFrom("\n", "\r\n", " ", '"', "=", "[", "]", "…", "password: ", "PORT=3000", ...KNOWN),
  value.map((each) => `\nAPI_TOKEN=${each}\n`),
  value.map((each) => `https://dev:${each}@example.invalid`),
);
const text = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(""));

it("restores exactly what it masked", async () => {
  const { maskText, call } = machine(ENV);
  await fc.assert(
    fc.asyncProperty(text, async (content) => {
      const masked = await maskText(content);
      expect(KNOWN.filter((each) => masked.includes(each))).toEqual([]);
      expect(call("write", { content: masked }).arguments).toEqual({ content });
    }),
    { numRuns: 300 },
  );
});

it("changes nothing when it masks again", async () => {
  const { maskText } = machine(ENV);
  await fc.assert(
    fc.asyncProperty(text, async (content) => {
      const masked = await maskText(content);
      expect(await maskText(masked)).toBe(masked);
    }),
    { numRuns: 300 },
  );
});

it("leaves at most five characters on each side of a cut through a value", async () => {
  const mark = fc.constantFrom("…", "\n[… 40 lines left out …]\n", " [… 900 characters …] ", "...");
  await fc.assert(
    fc.asyncProperty(value, fc.nat(), mark, async (secret, at, cut) => {
      const { shown } = machine({ ".env": `API_TOKEN=${secret}` });
      const [head, tail] = [secret.slice(0, at % secret.length), secret.slice(at % secret.length)];
      const left = (part) => (part.length > 5 ? "#" : part);
      expect(await shown(`got ${head}${cut}${tail} back`)).toBe(
        `got ${left(head)}${cut}${left(tail)} back`,
      );
    }),
  );
});
