// Checks that each real refusal in DATA_FOLDER/refusals.jsonl gets its expected kind, wait and limit.
import { isDeepStrictEqual } from "node:util";
import { readRefusal } from "@pi-thrift/quota/refusals/refusal";
import { realRefusals } from "../real-refusals.ts";

const rows = realRefusals(process.argv[2]);
let right = 0;
for (const row of rows) {
  const now = row.now ? Date.parse(row.now) : Date.now();
  const { kind, retryAfterMs = null, limitTokens = null } = readRefusal(row, now);
  const found = { kind, retryAfterMs, limitTokens };
  if (isDeepStrictEqual(found, row.expect)) right++;
  else console.log(`${row.id}: ${JSON.stringify(found)}, not ${JSON.stringify(row.expect)}`);
}
console.log(`${right} of ${rows.length} refusals have the expected kind, wait and limit.`);
process.exitCode = right > 0 && right === rows.length ? 0 : 1;
