// How many of a model's own tokens one of ours makes, learned from the usage that it reports.
import { openAccount } from "../ledger/ledger.ts";
import type { Ledger } from "../ledger/schema.ts";
import { BYTES_PER_TOKEN, CAUTIOUS_RATIO } from "./estimate.ts";

const MAX_RATIOS = 12;
/** Below this, a chat template's fixed cost swamps the ratio. */
const MIN_COUNTED_TOKENS = 400;

/** Our two ways of counting. A reported ratio outside `plausible` is ignored. */
const COUNTERS = {
  // A member that seems too small is skipped and never measured, so the first guess is mild.
  rough: { unmeasured: 1.1, margin: 1.05, least: 0, plausible: { from: 0.5, to: BYTES_PER_TOKEN } },
  // Hardly a tokenizer is more compact, so a ratio under 1 may mean that a part went unreported.
  o200k: { unmeasured: CAUTIOUS_RATIO, margin: 1.01, least: 1, plausible: { from: 0.7, to: 2.5 } },
};
type Counter = keyof typeof COUNTERS;

/** Errs high: the highest recent ratio, with a margin. */
export function tokenRatio(ledger: Ledger, model: string, counter: Counter): number {
  const { unmeasured, margin, least } = COUNTERS[counter];
  const ratios = ledger.accounts[model]?.ratios?.[counter] ?? [];
  return ratios.length > 0 ? Math.max(least, ...ratios) * margin : unmeasured;
}

interface Measurement {
  model: string;
  counter: Counter;
  countedTokens: number;
  /** The same request, as the service counted it. */
  realTokens: number;
}

export function calibrate(ledger: Ledger, measurement: Measurement, now: number): void {
  const { model, counter, countedTokens, realTokens } = measurement;
  const { from, to } = COUNTERS[counter].plausible;
  const ratio = Math.ceil((realTokens / countedTokens) * 1000) / 1000;
  if (!(countedTokens >= MIN_COUNTED_TOKENS && ratio >= from && ratio <= to)) return;
  const account = openAccount(ledger, model, now);
  const ratios = [...(account.ratios?.[counter] ?? []), ratio].slice(-MAX_RATIOS);
  account.ratios = { ...account.ratios, [counter]: ratios };
}
