import { expect, it } from "vitest";
import entry from "../../samples/v1/placement-entry.json" with { type: "json" };
import { placementIn } from "./placement.ts";

it("opens a placement from version 1, which holds until the next choice of a model", () => {
  const [change, { model }] = [{ type: "model_change" }, entry.data];

  expect(placementIn([change, entry, { type: "message" }], model)).toEqual(entry.data);
  expect(placementIn([entry, change], model)).toBeUndefined();
  expect(placementIn([entry], "another/model")).toBeUndefined();
});
