// `npm run cycles`: fails on an import cycle between files, folders or packages, types included.
import { globSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";

type Import = [from: string, to: string];

const ROOT = join(import.meta.dirname, "..");
const SPECIFIER = /(?<!^ *\/?\*.*)(?:from |import\()"(\.[^"]+\.ts|@pi-thrift\/[^"]+)"/gm;

function importsOf(file: string): Import[] {
  const { resolve } = createRequire(join(ROOT, file));
  const found = readFileSync(join(ROOT, file), "utf8").matchAll(SPECIFIER);
  return [...found].map(([, name = ""]) => [file, relative(ROOT, realpathSync(resolve(name)))]);
}

/** Cycles among the groups that `groupOf` puts files in, each as the imports that close it. */
function cyclesIn(imports: Import[], groupOf: (file: string) => string): Import[][] {
  const crossing = imports.filter(([from, to]) => groupOf(from) !== groupOf(to));
  const edges = Map.groupBy(crossing, ([from]) => groupOf(from));
  const seen = new Set<string>();
  const cycles = new Map<string, Import[]>();
  function visit(group: string, path: Import[]): void {
    const cycle = path.slice(path.findIndex(([from]) => groupOf(from) === group));
    if (cycle[0] && groupOf(cycle[0][0]) === group) {
      cycles.set(cycle.map(([from]) => groupOf(from)).join(), cycle);
    }
    if (seen.has(group)) return;
    seen.add(group);
    for (const edge of edges.get(group) ?? []) visit(groupOf(edge[1]), [...path, edge]);
  }
  for (const group of edges.keys()) visit(group, []);
  return [...cycles.values()];
}

const imports = globSync("{packages,apps}/*/src/**/*.ts", { cwd: ROOT })
  .filter((file) => !file.endsWith(".test.ts"))
  .flatMap(importsOf);
const GROUPS: Record<string, (file: string) => string> = {
  files: (file) => file,
  // A package's entry point is above everything in it.
  folders: (file) => (/src.(index|main)\.ts$/.test(file) ? file : dirname(file)),
  packages: (file) => file.split(/[\\/]/, 2).join("/"),
};
for (const [kind, groupOf] of Object.entries(GROUPS)) {
  for (const cycle of cyclesIn(imports, groupOf)) {
    const lines = cycle.map(([from, to]) => `\n  ${from} imports ${to}`);
    console.error(`A cycle between ${kind}:${lines.join("")}`);
    process.exitCode = 1;
  }
}
if (!process.exitCode) console.log(`No cycle among ${imports.length} imports.`);
