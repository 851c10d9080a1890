import { generateKeyPairSync } from "node:crypto";
import { expect, it } from "vitest";
import { buildBox, callsOf, intercept, runBuild } from "../../src/build-engine/harness.ts";
import { briefOf, kindOf, write } from "../../src/build-engine/script.ts";

const REQUEST = "Refuse a closed account before any money is sent";
const BUILD = `/build --yes --gate "node pay.js" ${REQUEST}`;
const [SEND, CHECK] = ["  bank.send(amount);\n", '  if (account.closed) throw new Error("no");\n'];
const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("");
const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 1024 });
const KEY = privateKey.export({ type: "pkcs8", format: "pem" });

/** The sending is 40 lines before the function's end, in a file too long to be shown whole. */
function payJs(first, last) {
  const others = lines(400, (at) => `const limit${at} = ${at};\n`);
  const logging = lines(40, (at) => `  log.push(${at});\n`);
  return `${others}function pay(account, amount) {\n${first}${SEND}  sign(\`\n${KEY}\`);\n${logging}${last}}\n`;
}

function payBox(written, fixed = written, options = {}) {
  const step = { title: "Check the account", detail: "", serves: ["R1"], check: "It throws" };
  const plan = {
    title: "Closed accounts",
    requirements: [{ id: "R1", text: REQUEST }],
    phases: [{ title: "The check", steps: [step] }],
    gates: ["node pay.js"],
  };
  const job = {
    plan,
    looks: [],
    steps: { [step.title]: [write("pay.js", written)] },
    fix: () => [write("pay.js", fixed)],
    requirements: [{ text: REQUEST, evidence: "account.closed" }],
  };
  return buildBox(job, {
    ...options,
    files: { "pay.js": payJs("", ""), "AGENTS.md": "Throw plain errors.\n" },
  });
}

function judgeBy(box, finding) {
  intercept(box, (call) =>
    kindOf(call) === "grade-result"
      ? { text: JSON.stringify({ requirements: [{ number: 1, ...finding(briefOf(call)) }] }) }
      : undefined,
  );
}

it("sends back a check that is placed after the block that it had to precede", async () => {
  await using box = await payBox(payJs("", CHECK), payJs(CHECK, ""));
  // With three lines of context this judge sees no sending, and so nothing wrong.
  judgeBy(box, (question) =>
    question.includes(SEND) && question.indexOf(SEND) < question.indexOf(CHECK)
      ? { status: "unmet", evidence: "pay.js: the check comes after the sending" }
      : { status: "met", quote: CHECK },
  );
  const { stdout } = await runBuild(box, BUILD);
  expect(stdout).toContain("Build passed");
  const branch = box.git("for-each-ref", "--format=%(refname)", "refs/heads/build/");
  expect(box.git("show", `${branch}:pay.js`)).toContain(CHECK + SEND);
  const questions = callsOf(box, "grade-result").map(briefOf);
  expect(questions).toEqual([expect.stringContaining("Throw plain errors"), expect.anything()]);
  expect(callsOf(box, "grade-phase")).toEqual([]);
  expect(questions.join()).toContain("sign(");
  expect(questions.join()).not.toContain(KEY.split("\n")[3]);
});

it("is unverified, with no fix round, when the pool's other model cites code that is not there", async () => {
  const written = payJs("", "  log.push(account);\n");
  const members = ["sim-plain/a", "sim-plain/b"];
  await using box = await payBox(written, written, {
    extensions: ["free-pool", "build-engine"],
    settings: {
      "free-pool.json": { pools: { auto: { enabled: true, schedule: "priority", members } } },
    },
  });
  judgeBy(box, () => ({ status: "met", quote: CHECK }));
  const { stdout } = await box.run("--model", "free-pool/auto", "-p", BUILD);
  expect(stdout).toMatch(/Built by sim-plain\/a\n\s*Judged by sim-plain\/b\n/);
  expect(stdout).toMatch(/Build unverified[\s\S]*evidence is not in the code/);
  expect(callsOf(box, "step").filter((call) => briefOf(call).includes("task: Fix"))).toEqual([]);
});
