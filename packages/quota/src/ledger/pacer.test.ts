import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeEach, expect, it } from "vitest";
import { createPacer } from "./pacer.ts";

const TWO_AN_HOUR = [{ requests: 2, windowMs: 3_600_000, scope: "model" }];

const folder = mkdtempSync(join(tmpdir(), "pacer-"));
const file = join(folder, "ledger.json");
beforeEach(() => rmSync(file, { force: true }));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

it("shares an allowance between all who use the file", async () => {
  const turns = await Promise.all(
    [1, 2, 3].map(() => createPacer(file).reserve("acme/a", TWO_AN_HOUR)),
  );
  expect(turns.map(({ kind }) => kind).sort()).toEqual(["send", "send", "wait"]);
});

it("waits out a limit but not an overload, and stores no word of either", async () => {
  const pacer = createPacer(file);
  await pacer.record((await pacer.reserve("acme/a", [])).ticket, { status: 503, body: "secret" });
  await pacer.record((await pacer.reserve("acme/a", [])).ticket, { status: 429, body: "secret" });
  expect(await pacer.reserve("acme/a", [])).toMatchObject({ kind: "wait", cause: "request limit" });
  expect(readFileSync(file, "utf8")).not.toContain("secret");
});

it("grants nothing from a damaged file, and says how to repair it", async () => {
  writeFileSync(file, '{"version":1,"acc');
  await expect(createPacer(file).reserve("acme/a", [])).rejects.toThrow("Delete it");
});
