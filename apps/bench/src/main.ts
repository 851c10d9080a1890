// `npm run bench -- [--data FOLDER] [SUITE…]`: runs the suites, and prints a Markdown table for each.
import { readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Benchmark, Row } from "./benchmark.ts";

const folder = join(import.meta.dirname, "suites");
const suites = readdirSync(folder).map((file) => basename(file, ".ts"));
const { values, positionals } = parseArgs({
  options: { data: { type: "string" } },
  allowPositionals: true,
});

function table(rows: Row[]): string {
  const cells = rows.map(({ measure, ours, baseline = "", ratio, target = "", met }) => [
    measure,
    ours,
    baseline,
    ratio === undefined ? "" : `${Number(ratio.toPrecision(3))}×`,
    target,
    met === undefined ? "" : met ? "met" : "MISSED",
  ]);
  const head = ["Measure", "Ours", "Baseline", "Ratio", "Target", "Result"];
  const widths = head.map((_, at) =>
    Math.max(...[head, ...cells].map((row) => row[at]?.length ?? 0)),
  );
  return [head, widths.map((width) => "-".repeat(width)), ...cells]
    .map((row) => `| ${row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join(" | ")} |`)
    .join("\n");
}

const unknown = positionals.find((name) => !suites.includes(name));
if (unknown) {
  console.error(`There is no suite "${unknown}". Choose from: ${suites.join(", ")}.`);
  process.exit(2);
}
const data = values.data && resolve(process.env.INIT_CWD ?? "", values.data);
for (const name of positionals.length > 0 ? positionals : suites) {
  const { default: run }: { default: Benchmark } = await import(join(folder, `${name}.ts`));
  console.log(`## ${name}\n\n${table(await run({ data }))}\n`);
}
