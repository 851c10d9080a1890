// One model in full: its evidence, its history and the health of its sources.
import { formatMoment } from "@pi-thrift/extension-kit/format";
import {
  day,
  describeAllowance,
  describeChange,
  describeSource,
  describeThinking,
  explainState,
  plural,
  yesNo,
} from "../evidence/words.ts";
import { ASSUMED_CONTEXT_TOKENS, piModel } from "../provider.ts";
import type { Row } from "./rows.ts";

function evidence({ model, state, trouble }: Row): string[] {
  const { reason, price, retiresAtMs, allowances } = model;
  return [
    ...new Set([`State: ${state}.`, explainState(model, state, trouble), reason]),
    `Listed price: ${price} a million tokens in/out`,
    ...allowances.map((allowance) => `Allowance: ${describeAllowance(allowance)}`),
    ...(retiresAtMs === undefined ? [] : [`End date: ${day(retiresAtMs)}`]),
  ];
}

function capabilities({ service, model }: Row): string[] {
  const count = (tokens: number): string => tokens.toLocaleString("en");
  const { contextTokens, outputTokens, mayTrain } = model;
  const assumed = `unknown; ${count(ASSUMED_CONTEXT_TOKENS)} assumed`;
  const asked = piModel(service, model).maxTokens;
  const cap = asked === outputTokens ? "" : `; requests ask for at most ${count(asked)}`;
  return [
    `Name: ${model.name}`,
    `Kind: ${model.kind}`,
    `Context: ${contextTokens === undefined ? assumed : count(contextTokens)}`,
    `Output: ${outputTokens === undefined ? "unknown" : count(outputTokens)}${cap}`,
    `Tools: ${model.tools ? "yes" : "no, so it cannot read or edit files"}`,
    `Images: ${yesNo(model.images)}`,
    `Thinking: ${describeThinking(model)}`,
    `May train on prompts: ${mayTrain === undefined ? "not stated" : yesNo(mayTrain)}`,
  ];
}

function history({ dossier, model }: Row, now: number): string[] {
  const changes = dossier.history.filter(({ id }) => id === model.id).reverse();
  if (changes.length === 0) return ["No change seen."];
  return changes.map((change) => `${formatMoment(change.atMs, now)}  ${describeChange(change)}`);
}

export function sourceHealth({ service, dossier }: Row, now: number): string[] {
  const { sources, oddRows } = dossier;
  return [
    ...Object.entries(sources).map(
      ([name, source]) => `${service.name} ${name}: ${describeSource(source, now)}`,
    ),
    ...(oddRows > 0 ? [`${service.name}: ${plural(oddRows, "unreadable row")} left out`] : []),
  ];
}

export function detailLines(row: Row, now: number, heading: (text: string) => string): string[] {
  const sections = {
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
