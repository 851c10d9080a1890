import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openAccount } from "@pi-thrift/quota/ledger/ledger";
import { describe, expect, it, onTestFinished } from "vitest";
import { openLedger } from "./ledger.ts";

function scratchFile() {
  const folder = mkdtempSync(join(tmpdir(), "shaping-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, "quota-ledger.json");
}

const add = (ratio) => (ledger, now) => {
  const account = openAccount(ledger, "a/b", now);
  account.ratios = { o200k: [...(account.ratios?.o200k ?? []), ratio] };
};
const ratiosIn = (store) => store.read().accounts["a/b"].ratios.o200k;

describe("a session's ledger", () => {
  it("keeps what two processes learn", async () => {
    const path = scratchFile();
    const stores = [openLedger(path, expect.unreachable), openLedger(path, expect.unreachable)];
    for (const [at, store] of stores.entries()) store.learn(add(1 + at));
    await Promise.all(stores.map((store) => store.saved()));
    expect(ratiosIn(stores[0]).toSorted()).toEqual([1, 2]);
  });

  it.each([
    ['{"version":1,"mod', /damaged/],
    ['{"version":99}', /newer/],
  ])("leaves %s alone, says so once, and learns in memory", async (text, message) => {
    const path = scratchFile();
    writeFileSync(path, text);
    const problems = [];
    const store = openLedger(path, (problem) => problems.push(problem));
    store.learn(add(1.2));
    await store.saved();
    expect(problems).toEqual([expect.stringMatching(message)]);
    expect([readFileSync(path, "utf8"), ratiosIn(store)]).toEqual([text, [1.2]]);
  });
});

it("says once that calibration cannot be saved, and learns in memory", async () => {
  const blocker = scratchFile();
  writeFileSync(blocker, "");
  const problems = [];
  const store = openLedger(join(blocker, "quota-ledger.json"), (problem) => problems.push(problem));
  for (const reading of [1.1, 1.2]) store.learn(add(reading));
  await store.saved();
  expect(problems).toEqual([expect.stringContaining("Cannot save")]);
  expect(ratiosIn(store)).toEqual([1.1, 1.2]);
});
