// A generated repository, and a job that adds one function to each of its modules.
import { seededRandom } from "@pi-thrift/simulator";

export const GATE = "node check.js";

const FUNCTIONS = 20;
const WORDS = "order price customer region status total weight owner label amount".split(" ");
/** With a module's name it checks that one, and with none, every module that has its function. */
const CHECK = `import assert from "node:assert";
import { readdirSync } from "node:fs";

const named = process.argv.slice(2);
for (const file of named.length > 0 ? named : readdirSync("src")) {
  const { count } = await import(\`./src/\${file}\`);
  if (count || named.length > 0) assert.equal(count(), 0);
}
console.log("checked");
`;

/** One step's work: `added` goes after `anchor`, which a model must see before it can write it. */
export interface Change {
  title: string;
  path: string;
  anchor: string;
  added: string;
  command: string;
}

export interface Workload {
  request: string;
  files: Record<string, string>;
  phases: Change[][];
  /** Whether each step needs the one before. */
  dependent: boolean;
}

function moduleText(anchor: string, random: () => number): string {
  const word = (): string => WORDS[Math.floor(random() * WORDS.length)] ?? "";
  const bodies = Array.from({ length: FUNCTIONS }, (_, at) => {
    const [key, value] = [word(), word()];
    return [
      `/** Sums the ${value} of the records that have this ${key}. */`,
      `export function ${value}By${at}(${key}) {`,
      `  const matching = records.filter((record) => record.${key} === ${key});`,
      `  return matching.reduce((sum, record) => sum + record.${value}, 0);`,
      "}",
    ].join("\n");
  });
  return `const records = [];\n\n${bodies.toSpliced(FUNCTIONS / 2, 0, anchor).join("\n\n")}\n`;
}

/** `sizes` has the number of steps in each phase. A module has about 120 lines. */
export function workload(sizes: number[], dependent = false): Workload {
  const random = seededRandom(sizes.length);
  let number = 0;
  const change = (): Change => {
    const file = `module${++number}.js`;
    return {
      title: `Add count to ${file}`,
      path: `src/${file}`,
      anchor: `// Totals, schema ${Math.floor(random() * 1e9)}.`,
      added: `export const count = (limit${number} = Infinity) => Math.min(limit${number}, records.length);`,
      command: `${GATE} ${file}`,
    };
  };
  const phases = sizes.map((length) => Array.from({ length }, change));
  const sources = phases.flat().map(({ path, anchor }) => [path, moduleText(anchor, random)]);
  return {
    request: "Give every module in src a count function that says how many records it holds",
    files: {
      "package.json": '{ "type": "module" }\n',
      "check.js": CHECK,
      ...Object.fromEntries(sources),
    },
    phases,
    dependent,
  };
}
