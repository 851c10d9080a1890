// The refusals that services really sent, from a data folder.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";

const RealRefusal = v.object({
  id: v.string(),
  status: v.number(),
  headers: v.record(v.string(), v.string()),
  body: v.string(),
  now: v.optional(v.string()),
  expect: v.object({
    kind: v.string(),
    retryAfterMs: v.nullable(v.number()),
    limitTokens: v.nullable(v.number()),
  }),
});
export type RealRefusal = v.InferOutput<typeof RealRefusal>;

export function realRefusals(folder: string | undefined): RealRefusal[] {
  if (!folder) {
    console.error("Give the data folder as an argument.");
    process.exit(2);
  }
  const lines = readFileSync(join(folder, "refusals.jsonl"), "utf8").split("\n").filter(Boolean);
  return lines.map((line) => v.parse(RealRefusal, JSON.parse(line)));
}
