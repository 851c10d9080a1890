import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DAY_MS } from "@pi-thrift/core";
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { ledgerFile } from "./file.ts";
import { tokenLimitOf } from "./ledger.ts";

const SAMPLES = join(import.meta.dirname, "../../samples");
const [LEDGER, CALIBRATION] = ["quota-ledger.json", "calibration.json"];
const stored = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const v1 = stored(SAMPLES, "v1", LEDGER);
const GROQ = "groq/openai/gpt-oss-120b";

beforeEach(() => vi.setSystemTime(v1.clockMs));
afterEach(() => vi.useRealTimers());

/** A state folder with the version 1 samples. A change replaces one, and null removes it. */
function upgraded(changes = {}) {
  const folder = mkdtempSync(join(tmpdir(), "ledger-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(join(SAMPLES, "v1"), folder, { recursive: true });
  for (const [name, content] of Object.entries(changes)) {
    if (content === null) rmSync(join(folder, name));
    else writeFileSync(join(folder, name), JSON.stringify(content));
  }
  return { folder, file: ledgerFile(join(folder, LEDGER)) };
}

it("opens a version 1 ledger whole", () => {
  const old = structuredClone(v1);
  old.accounts["sim-nim/meta/llama-single"].quirks = ["single-calls"];
  const { accounts, pool, ...rest } = upgraded({ [LEDGER]: old, [CALIBRATION]: null }).file.read();
  const asBefore = Object.entries(accounts).map(([name, { ratios, pool, ...account }]) => [
    name,
    { ...account, ...pool, tokenScale: ratios?.rough[0] },
  ]);
  expect({ version: 1, ...rest, ...pool, accounts: Object.fromEntries(asBefore) }).toEqual(old);
});

it("opens a version 1 calibration file whole, with no ledger beside it", () => {
  const ledger = upgraded({ [LEDGER]: null }).file.read();
  expect([ledger.accounts[GROQ].ratios.o200k, tokenLimitOf(ledger, GROQ)]).toEqual([
    [1.02, 1.013],
    8000,
  ]);
  expect(ledger.accounts["nvidia/acme/flash"]).toMatchObject({ hasAnswered: true, meters: [] });
});

it("keeps both ratios of a model that is in both files, and the ledger's own limit", () => {
  const name = "sim-groq/llama-3.3-70b";
  const calibration = { version: 1, models: { [name]: { readings: [1.1], limitTokens: 6000 } } };
  const ledger = upgraded({ [CALIBRATION]: calibration }).file.read();
  expect(ledger.accounts[name].ratios).toEqual({ rough: [0.905], o200k: [1.1] });
  expect(tokenLimitOf(ledger, name)).toBe(8000);
});

it("saves both as version 2, and only then removes the calibration file", async () => {
  const { folder, file } = upgraded();
  file.read();
  await expect(file.update(expect.unreachable)).rejects.toThrow();
  expect([stored(folder, LEDGER), existsSync(join(folder, CALIBRATION))]).toEqual([v1, true]);

  await file.update(() => {});

  expect(stored(folder, LEDGER)).toEqual(stored(SAMPLES, "v2", LEDGER));
  expect(existsSync(join(folder, CALIBRATION))).toBe(false);
});

it("opens a version 2 ledger whole", () => {
  const ledger = ledgerFile(join(SAMPLES, "v2", LEDGER)).read();
  expect({ version: 2, ...ledger }).toEqual(stored(SAMPLES, "v2", LEDGER));
});

it("forgets limits and ratios together, after a week without use", async () => {
  const { file } = upgraded();
  await file.update(() => {});
  vi.setSystemTime(v1.clockMs + 6 * DAY_MS);
  expect(file.read().accounts).toHaveProperty([GROQ]);
  vi.setSystemTime(v1.clockMs + 8 * DAY_MS);
  expect(file.read().accounts).toEqual({});
});

it("leaves a damaged calibration file alone, and goes on", async () => {
  const damaged = { version: 1, models: 7 };
  const { folder, file } = upgraded({ [CALIBRATION]: damaged });
  await file.update(() => {});
  expect([stored(folder, LEDGER).version, stored(folder, CALIBRATION)]).toEqual([2, damaged]);
});

it.each([
  [{ ...v1, lastId: "7" }, '"lastId": expected number'],
  [{ ...v1, accounts: 7 }, '"accounts": expected'],
  [{ ...v1, version: 0 }, "no known version"],
])("names the fault in a damaged older ledger", (ledger, fault) => {
  expect(upgraded({ [LEDGER]: ledger }).file.read).toThrow(fault);
});
