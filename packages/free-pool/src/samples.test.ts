import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { newReport, readReport, reportLines } from "./report.ts";
import { ACCEPTED_TERMS_FILE, acceptedTermsFile } from "./state/accepted-terms.ts";
import { HISTORY_FILE, historyFile, remember } from "./state/history.ts";
import { SPENDING_FILE, spendingFile } from "./state/spending.ts";
import { TRACK_RECORDS_FILE, trackRecordsFile } from "./state/track-records.ts";

const sample = (file) => join(import.meta.dirname, "../samples/v1", file);
const stored = (file) => JSON.parse(readFileSync(sample(file), "utf8"));

it("opens a version 1 history whole, and keeps its last 128 responses", () => {
  const history = historyFile(sample(HISTORY_FILE)).read();
  expect({ version: 1, ...history }).toEqual(stored(HISTORY_FILE));
  for (let atMs = 1; atMs <= 130; atMs++) remember(history, { ...history.responses[0], atMs });
  expect([history.responses.length, history.responses[0].atMs]).toEqual([128, 3]);
});

it.each([
  [SPENDING_FILE, spendingFile],
  [TRACK_RECORDS_FILE, trackRecordsFile],
  [ACCEPTED_TERMS_FILE, acceptedTermsFile],
])("opens a version 1 %s whole", (file, open) => {
  expect({ version: 1, ...open(sample(file)).read() }).toEqual(stored(file));
});

it("opens a version 1 report, and writes one of at most 24 steps", () => {
  const report = readReport(stored("report.json").data);
  expect(reportLines(report)[0]).toBe("Pool auto: free-ovh/gpt-oss-120b answered");
  const { steps } = newReport(
    "auto",
    Array.from({ length: 100 }, (_, at) => `step ${at}`),
    "",
    0,
  );
  expect([steps.length, steps[12], steps.at(-1)]).toEqual([24, "… 77 more steps", "step 99"]);
});
