// A small repository, a request for it, and the job that builds the request in two phases.
import type { Plan } from "@pi-thrift/build-engine/engine/plan";
import { bash, type Job, write } from "./script.ts";

export const GREETER_REQUEST = "Greet by name, add a farewell, and document both in the README";
export const GREETER_GATE = "node test.js";

function test(...assertions: string[]): string {
  const imports = ['import assert from "node:assert";', 'import * as words from "./words.js";'];
  return `${[...imports, ...assertions].join("\n")}\n`;
}

export const GREETER_FILES: Record<string, string> = {
  "package.json": '{ "type": "module", "scripts": { "test": "node test.js" } }\n',
  "README.md": "# Greeter\n",
  "words.js": 'export const greet = () => "Hello";\n',
  "test.js": test('assert.equal(words.greet(), "Hello");'),
};

export const GREETER_PLAN: Plan = {
  title: "Greetings and farewells",
  requirements: [
    { id: "R1", text: "Greet by name" },
    { id: "R2", text: "add a farewell" },
    { id: "R3", text: "document both in the README" },
  ],
  phases: [
    {
      title: "The code",
      steps: [
        {
          title: "Take a name in greet",
          detail: "In words.js, with a test in test.js.",
          serves: ["R1"],
          check: "node test.js passes",
        },
        {
          title: "Add farewell",
          detail: "Beside greet, with a test.",
          serves: ["R2"],
          check: "node test.js passes",
        },
      ],
    },
    {
      title: "The manual",
      steps: [
        {
          title: "Describe both functions",
          detail: "One line each in README.md.",
          serves: ["R3"],
          check: "The README names both",
        },
      ],
    },
  ],
  gates: [GREETER_GATE],
  assumptions: ["English is the only language."],
  manual: ["The README reads well."],
};

const GREET = 'export const greet = (name) => "Hello, " + name;\n';
const FAREWELL = 'export const farewell = (name) => "Goodbye, " + name;\n';
const GREETS = 'assert.equal(words.greet("you"), "Hello, you");';
const PARTS = 'assert.equal(words.farewell("you"), "Goodbye, you");';

export const GREETER: Job = {
  plan: GREETER_PLAN,
  looks: [{ name: "read", arguments: { path: "words.js" } }],
  steps: {
    "Take a name in greet": [
      write("words.js", GREET),
      write("test.js", test(GREETS)),
      bash(GREETER_GATE),
    ],
    "Add farewell": [write("words.js", GREET + FAREWELL), write("test.js", test(GREETS, PARTS))],
    "Describe both functions": [
      write(
        "README.md",
        "# Greeter\n\n- greet(name) says hello.\n- farewell(name) says goodbye.\n",
      ),
    ],
  },
  requirements: [
    { text: "Greet by name", evidence: "greet = (name)" },
    { text: "Add a farewell", evidence: "farewell = (name)" },
    { text: "Document both in the README", evidence: "farewell(name) says goodbye" },
  ],
};
