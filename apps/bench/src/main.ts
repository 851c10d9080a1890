// `npm run bench -- [--data FOLDER] [SUITE…]`: runs the suites, and prints a Markdown table for each.
import { readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { type Benchmark, table } from "./benchmark.ts";

const folder = join(import.meta.dirname, "suites");
const suites = readdirSync(folder).map((file) => basename(file, ".ts"));
const { values, positionals } = parseArgs({
  options: { data: { type: "string" } },
  allowPositionals: true,
});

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
