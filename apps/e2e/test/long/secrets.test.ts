import { generateKeyPairSync, hash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { GREETER } from "../../src/build-engine/greeter.ts";
import { buildBox, callsOf, read, runBuild, UNATTENDED } from "../../src/build-engine/harness.ts";
import { startNtfy } from "../../src/build-engine/ntfy.ts";
import { bash } from "../../src/build-engine/script.ts";
import { CODER } from "../../src/catalog/support.ts";
import {
  call,
  entriesOf,
  GROQ,
  isSummaryRequest,
  SUMMARY,
  scenario,
  textOf,
  work,
} from "../../src/context-shaping/scenario.ts";
import { A, B, ON_POOL } from "../../src/free-pool/pooled.ts";
import { hasProgram, until } from "../../src/index.ts";
import { leaksIn, plantSecrets, SECRETS, SHOW_SECRETS } from "../../src/planted-secrets.ts";
import { copyCarelessly, ONLY_THE_EXACT_COPY } from "../../src/secrets/careless-model.ts";

const PLACEHOLDER = /\[masked-secret:\w{16}\]/;
const sent = (calls) => calls.map(textOf).join("\n");
const run = (command) => call("bash", { command });

async function shaped(options) {
  const box = await scenario({
    extensions: ["catalog", "free-pool", "context-shaping"],
    settings: { "free-pool.json": { pools: { auto: { enabled: true, members: [A, B] } } } },
    ...options,
  });
  plantSecrets(box);
  return box;
}

describe("a build on the user's own model", () => {
  it("shows the judge no secret, in a diff that is split through a private key", async () => {
    const steps = {
      ...GREETER.steps,
      "Add farewell": [
        ...GREETER.steps["Add farewell"],
        bash("cp ~/dot.env settings.txt; cp ~/keys.pem ."),
      ],
    };
    await using box = await buildBox(
      { steps },
      {
        extensions: ["build-engine", "context-shaping"],
        settings: { "context-shaping.json": { budgets: { "sim-plain": 6000 } } },
      },
    );
    plantSecrets(box);
    const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
    const pem = privateKey.export({ type: "pkcs8", format: "pem" });
    box.write(
      "../keys.pem",
      `${pem}${"# Rotated in spring, and kept for old backups.\n".repeat(30)}`.repeat(20),
    );

    box.write("../dot.env", read(box, ".env"));

    await runBuild(box, `${UNATTENDED}. Commit settings.txt. Commit keys.pem.`);

    const questions = [...callsOf(box, "grade-phase"), ...callsOf(box, "grade-result")];
    const parts = callsOf(box, "grade-result").filter((each) => textOf(each).includes("keys.pem"));
    expect(parts.length).toBeGreaterThan(1);
    expect(sent(questions)).toContain("+DB_PASSWORD=[masked-secret:");
    const secrets = [SECRETS.dotEnv, ...pem.split("\n").slice(1, -2)];
    expect(secrets.filter((secret) => sent(questions).includes(secret))).toEqual([]);
  });

  it.runIf(hasProgram("ntfy"))("pushes no secret", async () => {
    await using ntfy = await startNtfy();
    const notify = { url: ntfy.url, topic: "build", tokenEnv: "NTFY_TOKEN" };
    const plan = { ...GREETER.plan, title: `Log in with ${SECRETS.dotEnv}` };
    const grade = () => ({ grade: "A", findings: [`It prints ${SECRETS.environment}`] });
    await using box = await buildBox(
      { plan, grade },
      { settings: { "build-engine.json": { notify } } },
    );
    plantSecrets(box);
    box.env.NTFY_TOKEN = ntfy.token;

    await runBuild(box, UNATTENDED);

    const pushes = JSON.stringify(await ntfy.pushes("build"));
    expect(pushes).toContain("Log in with [masked-secret:");
    expect(Object.values(SECRETS).filter((secret) => pushes.includes(secret))).toEqual([]);
  });
});

describe("with shaping", () => {
  it("masks a fold for another service than the conversation's", async () => {
    const shaping = { budgets: { "sim-plain": 7000, "sim-groq": 3000 }, foldModel: GROQ };
    await using box = await shaped({
      shaping,
      replies: [...work(40)].map((reply) => ({ ...reply, text: `It is ${SECRETS.dotEnv}.` })),
    });
    const pi = await box.rpc("--model", A);

    await pi.prompt("Mend");
    await until(() => entriesOf(box, "fold").length > 0 || /not folded/.test(pi.notices()));
    expect(pi.notices()).toEqual([expect.stringContaining("Secrets were masked")]);

    const folds = sent(box.simulator.calls.filter(isSummaryRequest));
    expect(folds).toMatch(PLACEHOLDER);
    expect(folds).not.toContain(SECRETS.dotEnv);
  });

  it.each([["free-pool/auto"], [A]])(
    "masks /compact, and restores the summary's placeholder when %s resumes",
    async (model) => {
      // Only the conversation shows that this is a secret.
      const value = hash("sha256", "pasted").slice(0, 24);
      const copy = (request) => PLACEHOLDER.exec(textOf(request))?.[0];
      await using box = await shaped({
        replies: [
          run(`echo API_TOKEN=${value}`),
          ...work(45),
          { text: "Done." },
          (request) => call("write", { path: "out", content: copy(request) }),
        ],
        summary: (request) => ({ text: `${SUMMARY} The token is ${copy(request)}.` }),
      });
      await box.run(...ON_POOL, "-p", "Mend");
      const pi = await box.rpc("--continue");
      const { summary } = await pi.send({ type: "compact" });
      await pi.close();
      const masked = box.simulator.calls.length;

      await box.run("--continue", "--model", model, "-p", "Save the token");

      expect(summary).toMatch(PLACEHOLDER);
      expect(read(box, "out")).toBe(value);
      const calls = box.simulator.calls.slice(0, model === A ? masked : undefined);
      expect(calls.filter(({ rawBody }) => rawBody.includes(value))).toEqual([]);
    },
  );

  it("masks a value that is clipped in half", async () => {
    const value = hash("sha512", "long").repeat(2);
    await using box = await shaped({ replies: [run("cat ../line"), ...work(6)] });
    box.env.ACME_TOKEN = value;
    box.write("../line", `${value} `.repeat(150));

    await box.run(...ON_POOL, "-p", "Look");

    const requests = sent(box.simulator.calls);
    // A piece has a placeholder of its own.
    expect(new Set(requests.match(new RegExp(PLACEHOLDER, "g"))).size).toBeGreaterThan(1);
    const pieces = Array.from({ length: 128 }, (_, at) => value.slice(at, at + 8));
    expect(pieces.filter((piece) => requests.includes(piece))).toEqual([]);
  });

  it.each(["free-pool/auto", CODER])(
    "keeps to the budget of %s when placeholders are longer than their values",
    async (model) => {
      const password = `${"word".repeat(2)}7`;
      const log = run(`for i in $(seq 500); do echo "$i ${password}"; done`);
      const shaping = { budgets: { "sim-plain": 7000, "free-kilo": 7000 } };
      await using box = await shaped({ shaping, replies: [...work(6), log, log, ...work(3)] });
      box.env.DB_PASSWORD = password;
      await box.run("-p", "/free-refresh");

      const { stdout } = await box.run("--model", model, "-p", "Look");

      const { calls } = box.simulator;
      expect([stdout, sent(calls).includes(password)]).toEqual(["Done.\n", false]);
      expect(calls.map(({ inputTokens }) => inputTokens).filter((size) => size > 7000)).toEqual([]);
    },
  );
});

it.each([A, CODER])(
  "lets no altered or unknown placeholder from %s reach a file",
  async (member) => {
    expect(await copyCarelessly([member, B])).toEqual(ONLY_THE_EXACT_COPY);
  },
);

it("tells the user of each kind once, whichever extension masks it", async () => {
  await using box = await shaped({
    replies: [run(SHOW_SECRETS), { text: "Seen." }, run(SHOW_SECRETS)],
  });
  await box.run("-p", "/free-refresh");
  const pi = await box.rpc(...ON_POOL);

  await pi.prompt("Look");
  await pi.send({
    type: "set_model",
    provider: "free-kilo",
    modelId: CODER.replace("free-kilo/", ""),
  });
  await pi.prompt("Again");

  expect([box.simulator.calls.at(-1).service, leaksIn(box)]).toEqual(["kilo", 0]);
  expect(pi.notices().filter((notice) => notice.includes("masked"))).toEqual([
    expect.stringMatching(/^Secrets were masked before sending: password, Pi credential, token/),
  ]);
});
