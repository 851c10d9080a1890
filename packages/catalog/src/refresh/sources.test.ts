import { describe, expect, it } from "vitest";
import { NOW } from "../../test/fixtures.ts";
import { MAX_ROW_CHARACTERS, MAX_ROWS, readBody } from "./sources.ts";

describe("a source's answer", () => {
  it.each([
    ["<html>Sign in to the hotel's network</html>", "not a JSON list"],
    ['{"data":[{"id":"cut', "not a JSON list"],
    ['{"error":"busy"}', "not a JSON list"],
    ['{"data":[]}', "lists no models"],
    ['[1,{"model":"renamed"}]', "lists no models"],
    [JSON.stringify(Array(MAX_ROWS + 1).fill({ id: "a" })), "over the limit of 20000 rows"],
  ])("is no evidence when it is not a list of models (%#)", (body, why) => {
    expect(readBody(body, NOW)).toMatchObject({
      kind: "invalid",
      why: expect.stringContaining(why),
    });
  });

  it("loses only a row that is too large or too deep to store", () => {
    const large = JSON.stringify({ id: "large", description: "x".repeat(MAX_ROW_CHARACTERS) });
    const deep = `${"[".repeat(50_000)}${"]".repeat(50_000)}`;
    expect(readBody(`[${large},${deep},{"id":"a"}]`, NOW).rows).toEqual([null, null, { id: "a" }]);
  });
});
