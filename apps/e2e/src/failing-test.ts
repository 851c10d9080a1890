// A small repository with one failing test, and the replies of a model that fixes it.
import type { Reply } from "@pi-thrift/simulator";

export const FAILING_TEST: Record<string, string> = {
  "package.json": '{ "type": "module", "scripts": { "test": "node sum.test.js" } }\n',
  "sum.js": "export const sum = (a, b) => a - b;\n",
  "sum.test.js": [
    'import assert from "node:assert";',
    'import { sum } from "./sum.js";',
    "assert.equal(sum(2, 3), 5);",
    'console.log("sum: ok");\n',
  ].join("\n"),
};

export const FIX_STEPS: Reply[] = [
  {
    text: "I'll read the code first.",
    toolCalls: [{ name: "read", arguments: { path: "sum.js" } }],
  },
  {
    text: "It subtracts where it should add.",
    toolCalls: [
      {
        name: "edit",
        arguments: { path: "sum.js", edits: [{ oldText: "a - b", newText: "a + b" }] },
      },
    ],
  },
  { toolCalls: [{ name: "bash", arguments: { command: "node sum.test.js" } }] },
  { text: "Fixed: sum now adds, and the test passes." },
];
