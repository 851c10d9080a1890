// Plays each row of DATA_FOLDER/weak-replies.jsonl in the real Pi, and checks that the good replies
// in DATA_FOLDER/recordings come through mending untouched.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readRecordings } from "../context-shaping/recording.ts";
import { replay } from "../replies/recorded.ts";
import { playRow, type WeakRow } from "../replies/weak-rows.ts";

const AT_ONCE = 2;

const [folder, only = ""] = process.argv.slice(2);
if (!folder) {
  console.error("Usage: replies.ts DATA_FOLDER [START_OF_ROW_ID]");
  process.exit(2);
}

let [replies, touched] = [0, 0];
for (const { name, messages } of readRecordings(folder)) {
  for (const [at, { change }] of (await replay(messages)).entries()) {
    replies++;
    if (change) console.log(`${name}, reply ${at + 1}: ${change}`);
    if (change) touched++;
  }
}
console.log(`${replies - touched} of ${replies} recorded replies are untouched.`);

const lines = readFileSync(join(folder, "weak-replies.jsonl"), "utf8").split("\n").filter(Boolean);
const rows = lines.map((line): WeakRow => JSON.parse(line)).filter(({ id }) => id.startsWith(only));
const queue = rows.values();
let right = 0;
await Promise.all(
  Array.from({ length: AT_ONCE }, async () => {
    for (const row of queue) {
      const problem = await playRow(row);
      if (problem) console.log(`${row.id}: ${problem}`);
      else right++;
    }
  }),
);
console.log(`${right} of ${rows.length} weak replies come out right in the real Pi.`);
process.exitCode = right > 0 && right === rows.length && replies > 0 && touched === 0 ? 0 : 1;
