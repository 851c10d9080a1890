// A generated repository, and a job that adds one function to each of its modules.
import { bash, type Job, type ToolCall } from "@pi-thrift/e2e/build-engine/script";
import { seededRandom } from "@pi-thrift/simulator";

export const GATE = "node --test";
export const REQUEST =
  "Give every module in src a count function that says how many records it holds";

const STEPS_A_PHASE = 4;
const WORDS = "order price customer region status total weight owner label amount".split(" ");

export interface Workload {
  files: Record<string, string>;
  job: Job;
}

function moduleText(functions: number, random: () => number): string {
  const word = (): string => WORDS[Math.floor(random() * WORDS.length)] ?? "";
  const bodies = Array.from({ length: functions }, (_, at) => {
    const [key, value] = [word(), word()];
    return [
      `/** Sums the ${value} of the records that have this ${key}. */`,
      `export function ${value}By${at}(${key}) {`,
      `  const matching = records.filter((record) => record.${key} === ${key});`,
      `  return matching.reduce((sum, record) => sum + record.${value}, 0);`,
      "}",
    ].join("\n");
  });
  return `const records = [];\n\n${bodies.join("\n\n")}\n`;
}

/** Each step reads its module, edits it, writes a test and runs that. */
function callsFor(name: string): ToolCall[] {
  const path = `src/${name}.js`;
  const oldText = "const records = [];";
  const newText = `${oldText}\n\nexport const count = () => records.length;`;
  const content = `import assert from "node:assert";\nimport { count } from "../${path}";\n\nassert.equal(count(), 0);\n`;
  return [
    { name: "read", arguments: { path } },
    { name: "edit", arguments: { path, edits: [{ oldText, newText }] } },
    { name: "write", arguments: { path: `test/${name}.test.js`, content } },
    bash(`node test/${name}.test.js && echo ok`),
  ];
}

/** A module has six lines a function. */
export function workload(modules: number, functions: number): Workload {
  const random = seededRandom(modules);
  const names = Array.from({ length: modules }, (_, at) => `module${at + 1}`);
  const steps = names.map((name) => ({
    title: `Add count to ${name}`,
    detail: `Export count() from src/${name}.js, and test it in test/${name}.test.js.`,
    serves: ["R1"],
    check: `node test/${name}.test.js`,
  }));
  const phases = Map.groupBy(steps, (_, at) => Math.floor(at / STEPS_A_PHASE) + 1);
  const sources = names.map((name) => [`src/${name}.js`, moduleText(functions, random)]);
  return {
    files: { "package.json": '{ "type": "module" }\n', ...Object.fromEntries(sources) },
    job: {
      plan: {
        title: "Count records",
        requirements: [{ id: "R1", text: REQUEST }],
        phases: Array.from(phases, ([number, own]) => ({ title: `Group ${number}`, steps: own })),
        gates: [GATE],
        assumptions: [],
        manual: [],
      },
      looks: [{ name: "read", arguments: { path: "src/module1.js" } }],
      steps: Object.fromEntries(names.map((name) => [`Add count to ${name}`, callsFor(name)])),
      requirements: [{ text: REQUEST, evidence: "records.length" }],
    },
  };
}
