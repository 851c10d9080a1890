// Checks that each real refusal in DATA_FOLDER/refusals.jsonl gets its expected kind, wait and limit.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readRefusal } from "@pi-thrift/quota/refusals/refusal";
import * as v from "valibot";

const Row = v.object({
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

const folder = process.argv[2];
if (!folder) {
  console.error("Usage: free-pool.ts DATA_FOLDER");
  process.exit(2);
}
const lines = readFileSync(join(folder, "refusals.jsonl"), "utf8").split("\n").filter(Boolean);
let right = 0;
for (const row of lines.map((line) => v.parse(Row, JSON.parse(line)))) {
  const now = row.now ? Date.parse(row.now) : Date.now();
  const { kind, retryAfterMs = null, limitTokens = null } = readRefusal(row, now);
  const found = { kind, retryAfterMs, limitTokens };
  if (isDeepStrictEqual(found, row.expect)) right++;
  else console.log(`${row.id}: ${JSON.stringify(found)}, not ${JSON.stringify(row.expect)}`);
}
console.log(`${right} of ${lines.length} refusals have the expected kind, wait and limit.`);
process.exitCode = right > 0 && right === lines.length ? 0 : 1;
