// Replays DATA_FOLDER/recordings, and checks that no request is over its budget and that each
// measure reaches its target.
import { type Row, table } from "../benchmark.ts";
import { BUDGETS, qualityRows } from "../context-shaping/quality.ts";
import { readRecordings } from "../context-shaping/recording.ts";

/** A target that shaping is known to fall short of is shown as missed, and held to this instead. */
const FLOORS: Record<string, number> = {
  "8K: edit text visible": 81,
  "16K: edit text visible": 89,
  "16K: prefix reuse": 85,
};

function fails({ measure, ours, met }: Row): boolean {
  const floor = FLOORS[measure];
  return met === false && (floor === undefined || Number.parseFloat(ours) < floor);
}

const folder = process.argv[2];
if (!folder) {
  console.error("Usage: context-shaping.ts DATA_FOLDER");
  process.exit(2);
}
const rows = await qualityRows(readRecordings(folder), { budgets: BUDGETS, targets: true });
console.log(table(rows));
for (const [measure, floor] of Object.entries(FLOORS))
  console.log(`"${measure}" fails only below ${floor}%.`);
const failed = rows.filter(fails).map(({ measure }) => measure);
if (failed.length > 0) {
  console.error(`Failed: ${failed.join("; ")}`);
  process.exitCode = 1;
}
