import { readFileSync } from "node:fs";
import { join } from "node:path";
import { steps } from "@pi-thrift/simulator";
import { expect, it } from "vitest";
import { CODER } from "../src/catalog/support.ts";
import { modelsFile } from "../src/connections.ts";
import { A, B, ON_POOL, pooled } from "../src/free-pool/pooled.ts";
import { FAILING_TEST, FIX_STEPS } from "../src/index.ts";
import { leaksIn, plantSecrets, SECRETS, SHOW_SECRETS } from "../src/planted-secrets.ts";

const KILO = ["free-kilo/kilo-auto/free", CODER];
const call = (name, args) => ({ toolCalls: [{ name, arguments: args }] });

async function withSecrets(members, settings) {
  const extensions = ["catalog", "free-pool"];
  const box = await pooled({ members }, { extensions, files: FAILING_TEST, settings });
  plantSecrets(box);
  return box;
}

/** Looks around, and then changes the port by an edit that quotes the password's line as shown. */
function editBesideSecret(...rest) {
  const next = steps(
    call("bash", { command: SHOW_SECRETS }),
    call("read", { path: ".env" }),
    { edit: true },
    ...rest,
  );
  return (request) => {
    const reply = next();
    if (!reply.edit) return reply;
    const oldText = request.turns.at(-1).text.trim();
    const edits = [{ oldText, newText: oldText.replace("3000", "4000") }];
    return call("edit", { path: ".env", edits });
  };
}

const fileIn = (box, name) => readFileSync(join(box.project, name), "utf8");
const EDITED = `DB_PASSWORD=${SECRETS.dotEnv}\nPORT=4000\n`;

it("edits beside a secret, meets a stall and fixes a test, on Kilo with no settings", async () => {
  await using box = await withSecrets(KILO);
  box.env.SANDBOX_LONG_TIMERS = "90000";
  box.simulator.script = editBesideSecret(...FIX_STEPS);
  box.simulator.cues.push({ after: 3, fault: { kind: "hang", afterText: "Now I will" } });

  const { stdout, stderr, exitCode } = await box.run(...ON_POOL, "-p", "Use port 4000. Fix sum.");

  expect([stdout, exitCode]).toEqual([`${FIX_STEPS.at(-1).text}\n`, 0]);
  expect([leaksIn(box), fileIn(box, ".env")]).toEqual([0, EDITED]);
  expect(box.simulator.calls.at(-1).turns.at(-1).text).toContain("sum: ok");
  expect(stderr).toContain("no response in time");
});

it.each([
  ["keyed members of a pool", [A, B], ON_POOL],
  ["a catalog model by itself", KILO, ["--model", CODER]],
])("masks secrets for %s, with a prefix that stays the same", async (_, members, flags) => {
  await using box = await withSecrets(members);
  box.simulator.script = editBesideSecret("Done.");

  await box.run(...flags, "-p", "Use port 4000.");
  await box.run(...flags, "-c", "-p", "Thanks.");

  expect([leaksIn(box), fileIn(box, ".env")]).toEqual([0, EDITED]);
  const [before, after] = box.simulator.calls.slice(-2).map(({ body }) => body.messages);
  expect(after.slice(0, before.length)).toEqual(before);
});

it("sends secrets as they are to a local model", async () => {
  await using box = await withSecrets(["ollama/a", B]);
  const { providers } = modelsFile(box.simulator);
  box.configure("models.json", { providers: { ...providers, ollama: providers["sim-plain"] } });
  box.simulator.script = editBesideSecret("Done.");
  await box.run(...ON_POOL, "-p", "Use port 4000.");
  expect(leaksIn(box)).toBe(3);
});

it("lets the user turn masking off, and a project turn it on again", async () => {
  await using box = await withSecrets(KILO, { "pi-thrift.json": { secrets: { mask: false } } });
  await box.run(...ON_POOL, "-p", `Is ${SECRETS.dotEnv} strong?`);
  box.write(".pi/pi-thrift.json", { secrets: { mask: true } });
  await box.run(...ON_POOL, "-p", `Is ${SECRETS.dotEnv} strong?`);
  expect([box.simulator.calls.length, leaksIn(box)]).toEqual([2, 1]);
});
