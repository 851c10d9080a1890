import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { foldsIn, requestsIn } from "./entries.ts";

const SAMPLES = join(import.meta.dirname, "../samples/v1");

it("opens version 1 of the session entries whole, and passes over a newer one", () => {
  const [request, fold] = JSON.parse(readFileSync(join(SAMPLES, "entries.json"), "utf8"));
  const entries = [request, fold, { ...fold, data: { ...fold.data, version: 2 } }];
  expect([requestsIn(entries), foldsIn(entries)]).toEqual([[request.data], [fold.data]]);
});
