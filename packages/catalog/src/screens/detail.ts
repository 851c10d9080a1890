// One model in full: its evidence, its history and the health of its sources.
import { formatMoment } from "@pi-thrift/extension-kit";
import {
  day,
  describeAllowance,
  describeChange,
  describeSources,
  describeThinking,
  explainState,
  yesNo,
} from "../evidence/describe.ts";
import { ASSUMED_CONTEXT_TOKENS, piModel } from "../provider.ts";
import { describeRank } from "../ranking/ranks.ts";
import type { ModelRow } from "./rows.ts";

function evidence({ service, model, state, failure }: ModelRow): string[] {
  const { reason, price, retiresAtMs, allowances } = model;
  return [
    ...new Set([`State: ${state}.`, explainState(model, state, failure), reason]),
    ...(service.catalog.terms ? [service.catalog.terms] : []),
    `Listed price: ${price} a million tokens in/out`,
    ...allowances.map((allowance) => `Allowance: ${describeAllowance(allowance)}`),
    ...(retiresAtMs === undefined ? [] : [`End date: ${day(retiresAtMs)}`]),
  ];
}

function capabilities({ service, model }: ModelRow): string[] {
  const count = (tokens: number): string => tokens.toLocaleString("en");
  const { contextTokens, outputTokens, mayTrain } = model;
  const assumed = `unknown; ${count(ASSUMED_CONTEXT_TOKENS)} assumed`;
  const unloaded = model.windowAssumed ? ", assumed until it is loaded" : "";
  const asked = piModel(service, model).maxTokens;
  const cap = asked === outputTokens ? "" : `; requests ask for at most ${count(asked)}`;
  return [
    `Name: ${model.name}`,
    `Kind: ${model.kind}`,
    `Context: ${contextTokens === undefined ? assumed : count(contextTokens)}${unloaded}`,
    `Output: ${outputTokens === undefined ? "unknown" : count(outputTokens)}${cap}`,
    `Tools: ${model.tools ? "yes" : "no, so it cannot read or edit files"}`,
    `Images: ${yesNo(model.images)}`,
    `Thinking: ${describeThinking(model)}`,
    `May train on prompts: ${mayTrain === undefined ? "not stated" : yesNo(mayTrain)}`,
  ];
}

function history({ record, model }: ModelRow, now: number): string[] {
  const changes = record.history.filter(({ id }) => id === model.id).reverse();
  if (changes.length === 0) return ["No change seen."];
  return changes.map((change) => `${formatMoment(change.atMs, now)}  ${describeChange(change)}`);
}

export function sourceHealth({ service, record }: ModelRow, now: number): string[] {
  return describeSources(record, now).map((line) => `${service.name} ${line}`);
}

export function detailLines(
  row: ModelRow,
  now: number,
  heading: (text: string) => string,
): string[] {
  const sections = {
    ...(row.rank && { Rank: [describeRank(row.rank)] }),
    Evidence: evidence(row),
    Model: capabilities(row),
    History: history(row, now),
    Sources: sourceHealth(row, now),
  };
  return Object.entries(sections).flatMap(([title, lines]) => [
    heading(title),
    ...lines.map((line) => `  ${line}`),
  ]);
}
